<?php

namespace Pageprint;

/** WordPress keeps a text's footnotes in the post's meta data, and writes them after the text, also a refused one. */
final class Footnotes
{
    private const META = 'footnotes';

    /** By site and id, whether the post's last save in this request was a refused edit. */
    private static array $refused = [];

    public static function register(): void
    {
        foreach (['add', 'update', 'delete'] as $write) {
            add_filter("{$write}_post_metadata", static function ($result, $postId, $key, $value) {
                if ($key !== self::META || empty(self::$refused[get_current_blog_id()][$postId])) {
                    return $result;
                }
                HeldEdit::amend($postId, [self::META => $value]);
                return true;
            }, 10, 4);
        }
    }

    /** After a refusal, what is written goes to the refused edit, and the published text keeps its own. */
    public static function follow(int $postId, bool $isRefused): void
    {
        self::$refused[get_current_blog_id()][$postId] = $isRefused;
    }

    public static function of(int $postId): array
    {
        return metadata_exists('post', $postId, self::META) ? [self::META => get_post_meta($postId, self::META, true)] : [];
    }

    public static function areIn(int $postId, array $meta): bool
    {
        // WordPress encodes them anew for users who may not write all HTML.
        $read = static fn (array $from) => is_string($from[self::META] ?? null) ? json_decode($from[self::META], true) : null;
        return !$read($meta) || $read($meta) == $read(self::of($postId));
    }
}
