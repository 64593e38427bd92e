<?php

namespace Pageprint;

/** Shows reports in the list of posts: in a column, which Quick Edit redraws, and in a notice after a bulk action. */
final class PostList
{
    private const FLASH = 'pageprint_flash';

    public static function register(): void
    {
        add_action('admin_init', static function (): void {
            foreach (array_filter(Settings::postTypes(), [Settings::class, 'covers']) as $type) {
                add_filter("manage_{$type}_posts_columns", static fn (array $columns): array => $columns + ['pageprint' => esc_html__('Duplicate check', 'pageprint')]);
                add_action("manage_{$type}_posts_custom_column", [self::class, 'cell'], 10, 2);
            }
        });
        add_action('load-edit.php', static function (): void {
            add_action('pageprint_checked', [self::class, 'remember'], 10, 2);
            add_filter('bulk_post_updated_messages', [self::class, 'takeOverNotice'], PHP_INT_MAX);
            add_action('admin_head', static function (): void {
                echo '<style>.fixed .column-pageprint { overflow-wrap: anywhere; }</style>';
            });
        });
    }

    public static function cell(string $column, $postId): void
    {
        $report = $column === 'pageprint' && current_user_can('edit_post', $postId) ? Report::of((int) $postId) : null;
        echo $report ? $report->toHtml() : '';
    }

    /** A bulk action ends in a redirect, so its notices wait for the next request. */
    public static function remember(int $postId, array $report): void
    {
        if ($report['outcome'] !== 'allowed') {
            update_user_option(get_current_user_id(), self::FLASH, [...(get_user_option(self::FLASH) ?: []), $postId]);
        }
    }

    /** WordPress counts a refused post as updated, so its notice gives way to one that has the reports too. */
    public static function takeOverNotice(array $messages): array
    {
        $postIds = get_user_option(self::FLASH);
        if (!$postIds) {
            return $messages;
        }
        delete_user_option(get_current_user_id(), self::FLASH);
        $reports = array_filter(array_map([Report::class, 'of'], array_combine($postIds, $postIds)));
        $all = absint($_REQUEST['updated'] ?? 0);
        $updated = $all - count(array_filter($reports, static fn (Report $report): bool => $report->refuses()));
        if ($updated > 0) {
            /* translators: 1: the number of posts that were updated, 2: the number that were edited. */
            $count = _n('%1$s of %2$s post updated.', '%1$s of %2$s posts updated.', $all, 'pageprint');
            Notice::add('success', '<p>' . esc_html(sprintf($count, number_format_i18n($updated), number_format_i18n($all))) . '</p>');
        }
        // In an outage, every post has the same report.
        $groups = [];
        foreach ($reports as $postId => $report) {
            $title = get_the_title($postId) ?: __('(no title)', 'pageprint');
            $groups[$report->level()][$report->toHtml()][] = Notice::link((string) get_edit_post_link($postId, 'url'), $title);
        }
        foreach ($groups as $level => $links) {
            foreach ($links as $html => $posts) {
                Notice::add($level, '<p>' . implode(', ', $posts) . ":</p>$html");
            }
        }
        return array_map(static fn (array $ofType): array => array_diff_key($ofType, ['updated' => true]), $messages);
    }
}
