<?php

namespace Pageprint;

/** The posts whose new text is out and not yet in the index, in the order of going out. Of two copies, the second gets the warning. */
final class Backlog
{
    public const META = '_pageprint_unchecked';

    /** A post that is already waiting keeps its place, so that fixing a typo does not make an original the copy. */
    public static function add(int $postId): void
    {
        add_post_meta($postId, self::META, sprintf('%.6F', microtime(true)), true);
    }

    /** When its text went out, or null if it is not waiting. */
    public static function since(int $postId): ?float
    {
        return (float) get_post_meta($postId, self::META, true) ?: null;
    }

    public static function remove(int $postId): void
    {
        delete_post_meta($postId, self::META);
    }

    public static function moveToEnd(int $postId): void
    {
        self::remove($postId);
        self::add($postId);
    }
}
