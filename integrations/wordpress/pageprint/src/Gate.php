<?php

namespace Pageprint;

/** Checks every save that would put new text before the public, whichever editor, API or plugin makes it. */
final class Gate
{
    /** By key(): what to record once the post is written, as [report, is a refused edit, is overridden]. */
    private static array $pending = [];
    /** By key(): a report that was got ahead of the write, with the text that it is about. */
    private static array $cleared = [];

    public static function register(): void
    {
        // Last, so that the text is the one that will be stored, and no other filter undoes a refusal.
        add_filter('wp_insert_post_data', [self::class, 'filter'], PHP_INT_MAX, 2);
        add_action('transition_post_status', [self::class, 'record'], 1, 3);
    }

    public static function mustCheck(\WP_Post $draft, ?\WP_Post $before): bool
    {
        if (!Settings::covers($draft->post_type) || !in_array($draft->post_status, ['publish', 'future'], true) || $draft->post_password !== '') {
            return false;
        }
        // The same text again: Quick Edit, or the request for meta boxes that follows the block editor's save.
        $isRepeat = $before && $before->post_content === $draft->post_content && $before->post_type === $draft->post_type
            && $before->post_password === '' && in_array($before->post_status, ['publish', $draft->post_status], true);
        return !$isRepeat;
    }

    /** Hands over a report that lets the post through, so that the write which follows asks no second time. */
    public static function clear(\WP_Post $draft, Report $report): void
    {
        self::$cleared[self::key($draft->ID, $draft->post_type)] = [$report, $draft->post_content];
    }

    /** Both arrays are slashed, and so is the result. */
    public static function filter(array $data, array $submitted): array
    {
        $id = (int) ($submitted['ID'] ?? 0);
        $key = self::key($id, $data['post_type']);
        $before = $id ? get_post($id) : null;
        $draft = new \WP_Post((object) (['ID' => $id, 'filter' => 'raw'] + wp_unslash($data)));
        $draft->post_password = (string) $draft->post_password;
        $draft->post_content = (string) $draft->post_content;
        $report = self::takeCleared($key, $draft);
        unset(self::$pending[$key]);
        Footnotes::follow($id, false);
        if (!self::mustCheck($draft, $before)) {
            return $data;
        }

        $report ??= Judge::judge($draft);
        $report->isEdit = $before && $before->post_status === 'publish';
        $isRefusedEdit = $report->refuses() && $report->isEdit;
        self::$pending[$key] = [$report, $isRefusedEdit, Override::isRequested($id)];
        if ($isRefusedEdit) {
            $fields = ['slug' => $draft->post_name, 'date' => mysql_to_rfc3339($draft->post_date)];
            HeldEdit::keep($draft, array_diff_assoc($fields, ['slug' => $before->post_name, 'date' => mysql_to_rfc3339($before->post_date)]));
            Footnotes::follow($id, true);
            return wp_slash(array_intersect_key(get_object_vars($before), $data)) + $data;
        }
        // WordPress turns any save of a scheduled post that is due into publishing. It sets the event again for `future`.
        if ($report->outcome === 'held' && in_array('future', [$before->post_status ?? '', $submitted['post_status'] ?? ''], true)) {
            Schedule::promiseRetry($report);
            return ['post_status' => 'future'] + $data;
        }
        return $report->refuses() ? self::unpublished($data, $submitted, $before) : $data;
    }

    public static function record(string $status, string $oldStatus, \WP_Post $post): void
    {
        $key = self::key($oldStatus === 'new' ? 0 : $post->ID, $post->post_type);
        [$report, $isRefusedEdit, $isOverridden] = self::$pending[$key] ?? [null, false, false];
        unset(self::$pending[$key]);
        // wp_publish_post() writes the status itself, with no filter before it.
        if (!$report && $oldStatus !== 'publish' && Page::belongsInIndex($post)) {
            $report = self::takeCleared($key, $post) ?? new Report('unchecked');
        }
        if (!$report) {
            return;
        }
        if ($isOverridden && !$isRefusedEdit) {
            Override::accept($post);
        }
        if ($status !== 'publish') {
            Backlog::remove($post->ID);
        } elseif (!$isRefusedEdit) {
            Backlog::add($post->ID);
        }
        $report->save($post->ID);
        /** Fires after a post was checked, with the report as the REST API gives it. */
        do_action('pageprint_checked', $post->ID, $report->toArray());
    }

    private static function takeCleared(string $key, \WP_Post $post): ?Report
    {
        [$report, $content] = self::$cleared[$key] ?? [null, null];
        unset(self::$cleared[$key]);
        return $content === $post->post_content ? $report : null;
    }

    private static function unpublished(array $data, array $submitted, ?\WP_Post $before): array
    {
        if ($before && $before->post_status === 'private') {
            return ['post_status' => 'private'] + $data;
        }
        // WordPress has just fixed the date and the slug for publishing. A draft's follow its later edits.
        if ((int) ($submitted['post_date_gmt'] ?? 0) === 0 && $data['post_status'] === 'publish') {
            $data['post_date_gmt'] = '0000-00-00 00:00:00';
        }
        if (empty($submitted['post_name']) && (!$before || $before->post_name === '')) {
            $data['post_name'] = '';
        }
        return ['post_status' => 'draft'] + $data;
    }

    private static function key(int $postId, string $postType): string
    {
        return get_current_blog_id() . ":$postType:$postId";
    }
}
