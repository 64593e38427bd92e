<?php

namespace Pageprint;

/** Checks a scheduled post again when its time comes: another may have been published since it was scheduled. */
final class Schedule
{
    private const RETRY_SECONDS = 300;

    public static function register(): void
    {
        // WordPress's handler ends in wp_publish_post(), which no filter can stop. So it runs only after the check.
        if (remove_action('publish_future_post', 'check_and_publish_future_post')) {
            add_action('publish_future_post', [self::class, 'publish']);
        }
    }

    public static function publish($postId): void
    {
        $post = get_post($postId);
        $isDue = $post && $post->post_status === 'future' && strtotime("$post->post_date_gmt UTC") <= time();
        if ($isDue && Gate::mustCheck($post, null)) {
            $report = Judge::judge(new \WP_Post((object) (['post_status' => 'publish'] + get_object_vars($post))));
            if ($report->refuses()) {
                self::refuse($post, $report);
                return;
            }
            Gate::clear($post, $report);
        }
        check_and_publish_future_post($postId);
    }

    public static function promiseRetry(Report $report): void
    {
        $report->message .= ' ' . __('Publishing is tried again every five minutes.', 'pageprint');
    }

    private static function refuse(\WP_Post $post, Report $report): void
    {
        $earlier = Report::of($post->ID);
        if ($report->outcome === 'held') {
            wp_schedule_single_event(time() + self::RETRY_SECONDS, 'publish_future_post', [$post->ID]);
            self::promiseRetry($report);
        } else {
            self::makeDraft($post);
        }
        $report->save($post->ID);
        do_action('pageprint_checked', $post->ID, $report->toArray());
        if (!$earlier || $earlier->outcome !== $report->outcome) {
            /* translators: %s: a post's title. */
            Mail::toAuthor($post, __('Your scheduled post was not published: %s', 'pageprint'), $report);
        }
    }

    /** Not wp_update_post(): cron has no user, so it would strip the HTML that only some users may write. */
    private static function makeDraft(\WP_Post $post): void
    {
        global $wpdb;
        $wpdb->update($wpdb->posts, ['post_status' => 'draft'], ['ID' => $post->ID]);
        clean_post_cache($post->ID);
        wp_transition_post_status('draft', 'future', get_post($post->ID));
    }
}
