<?php

namespace Pageprint;

/** How many posts the index holds. It is counted when asked, since cron and the settings page may send them side by side. */
final class Indexed
{
    /** The service and the collection for which every published post was last queued. */
    private const OPTION = 'pageprint_indexed';
    private const REFUSED = '_pageprint_refused';

    public static function noteAllQueued(): void
    {
        update_option(self::OPTION, self::place(), false);
    }

    public static function noteSent(int $postId, bool $isRefused): void
    {
        $isRefused ? update_post_meta($postId, self::REFUSED, 1) : delete_post_meta($postId, self::REFUSED);
    }

    /** Call it when no post is waiting. */
    public static function summary(): string
    {
        if (get_option(self::OPTION) !== self::place()) {
            return __('No post is waiting to be sent. To be sure that the index has them all, index the existing posts.', 'pageprint');
        }
        $refused = self::published(['meta_key' => self::REFUSED]);
        $indexed = self::published([]) - $refused;
        /* translators: %s: a number of posts. */
        $summary = sprintf(_n('%s published post is indexed.', '%s published posts are indexed.', $indexed, 'pageprint'), number_format_i18n($indexed));
        /* translators: %s: a number of posts. */
        $rest = _n('The service refused %s more. The list of posts says why.', 'The service refused %s more. The list of posts says why.', $refused, 'pageprint');
        return $refused === 0 ? $summary : "$summary " . sprintf($rest, number_format_i18n($refused));
    }

    private static function published(array $filter): int
    {
        $query = ['post_type' => Settings::postTypes(), 'post_status' => 'publish', 'has_password' => false];
        // A plugin for translations would count only one language.
        $query += ['fields' => 'ids', 'posts_per_page' => 1, 'suppress_filters' => true, 'lang' => '', 'ignore_sticky_posts' => true];
        return $query['post_type'] ? (int) (new \WP_Query($query + $filter))->found_posts : 0;
    }

    private static function place(): string
    {
        return Settings::url() . ' ' . Settings::collection();
    }
}
