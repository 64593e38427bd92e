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
            add_action('admin_notices', [self::class, 'notices']);
            add_action('admin_head', static function (): void {
                echo '<style>.fixed .column-pageprint { width: 22%; overflow-wrap: anywhere; }</style>';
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

    public static function notices(): void
    {
        $postIds = get_user_option(self::FLASH);
        if (!$postIds) {
            return;
        }
        delete_user_option(get_current_user_id(), self::FLASH);
        foreach (array_unique($postIds) as $postId) {
            $report = Report::of($postId);
            if ($report) {
                printf(
                    '<div class="notice notice-%s pageprint-report"><p><a href="%s">%s</a></p>%s</div>',
                    $report->refuses() ? 'error' : 'warning',
                    esc_url((string) get_edit_post_link($postId, 'url')),
                    esc_html(get_the_title($postId) ?: __('(no title)', 'pageprint')),
                    $report->toHtml()
                );
            }
        }
    }
}
