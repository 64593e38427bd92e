<?php

namespace Pageprint;

/** A post's addresses, present and earlier, by which the service knows what a scan stored of it. */
final class Addresses
{
    private const META = '_pageprint_urls';
    private const MOST = 100;
    private const LONGEST = 2048;

    /** The address that it has, or would have once published. Empty if it has none that the service would take. */
    public static function of(\WP_Post $post, ?string $slug = null): string
    {
        $public = clone $post;
        // get_permalink() reloads any post that is not "raw", and gives nothing for one without an id.
        $public->filter = 'raw';
        $public->ID = $post->ID ?: PHP_INT_MAX;
        $public->post_status = 'publish';
        // Trashing renames a post before any hook of the save runs.
        $public->post_name = $slug ?? preg_replace('/__trashed$/', '', $post->post_name);
        $url = (string) get_permalink($public);
        return preg_match('~^https?://~i', $url) && strlen($url) <= self::LONGEST ? $url : '';
    }

    public static function earlier(\WP_Post $post): array
    {
        if (!$post->ID) {
            return [];
        }
        // WordPress's own record reaches back to before the plugin was installed.
        $renamed = array_map(static fn ($slug): string => self::of($post, (string) $slug), get_post_meta($post->ID, '_wp_old_slug'));
        $stored = get_post($post->ID);
        $live = $stored && $stored->post_status === 'publish' ? [self::of($stored)] : [];
        $all = array_unique(array_filter([...$renamed, ...get_post_meta($post->ID, self::META), ...$live]));
        return array_slice(array_values(array_diff($all, [self::of($post)])), -self::MOST);
    }

    public static function remember(int $postId, string $url): void
    {
        if ($url !== '' && !in_array($url, get_post_meta($postId, self::META), true)) {
            add_post_meta($postId, self::META, wp_slash($url));
        }
    }
}
