<?php

namespace Pageprint;

/** The order in which posts went out unchecked. Of two copies, the one that went out second is to get the warning. */
final class Backlog
{
    public const META = '_pageprint_unchecked';

    /** A post that is already waiting keeps its place, so that fixing a typo does not make an original the copy. */
    public static function add(int $postId): void
    {
        add_post_meta($postId, self::META, sprintf('%.6F', microtime(true)), true);
    }

    public static function has(int $postId): bool
    {
        return metadata_exists('post', $postId, self::META);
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
