<?php

namespace Pageprint;

/** Shows reports in the classic editor, and gives a refused edit back to its editor. */
final class ClassicEditor
{
    private const SHOW_HELD = 'pageprint-held';

    /** By the posts' ids, the reports of this request. */
    private static array $reports = [];

    public static function register(): void
    {
        add_action('pageprint_checked', static function (int $postId, array $report): void {
            self::$reports[$postId] = $report;
        }, 10, 2);
        add_filter('redirect_post_location', [self::class, 'redirect'], 10, 2);
        add_action('admin_notices', [self::class, 'showReport']);
        add_action('edit_form_top', [self::class, 'loadRefusedText']);
        add_action('post_submitbox_misc_actions', [self::class, 'offerOverride']);
    }

    /** A report takes the place of "Post published.", which WordPress says whenever that button was pressed. */
    public static function redirect(string $location, $postId): string
    {
        $report = self::$reports[$postId] ?? ['outcome' => 'allowed'];
        if ($report['outcome'] === 'allowed') {
            return $location;
        }
        $held = $report['refused'] ? HeldEdit::of((int) $postId)[0]['id'] ?? false : false;
        return add_query_arg(['message' => false, self::SHOW_HELD => $held], $location);
    }

    public static function showReport(): void
    {
        [$screen, $post] = [get_current_screen(), get_post()];
        if (!$screen || $screen->base !== 'post' || $screen->is_block_editor() || !$post) {
            return;
        }
        $report = Settings::covers($post->post_type) ? Report::of($post->ID) : null;
        if ($report) {
            Notice::add($report->level(), $report->toHtml());
        }
        foreach (HeldEdit::of($post->ID) as $edit) {
            $continue = add_query_arg(self::SHOW_HELD, $edit['id'], get_edit_post_link($post->ID, 'url'));
            $offer = $edit['id'] === ($_GET[self::SHOW_HELD] ?? null)
                ? esc_html__('Below is the new text, not the published version.', 'pageprint')
                : esc_html($edit['notice']) . ' ' . Notice::link($continue, __('Continue with the refused text', 'pageprint')) . ' |';
            Notice::add('warning', "<p>$offer " . Notice::link($edit['discardUrl'], __('Discard the refused text', 'pageprint')) . '</p>');
        }
        if (HeldEdit::isTheAutosave($post->ID)) {
            // WordPress's "There is an autosave of this post", for which it has no hook.
            $GLOBALS['notice'] = false;
        }
    }

    /** The form is filled from this object. Restoring the autosave instead would be a new attempt to publish it. */
    public static function loadRefusedText(\WP_Post $post): void
    {
        foreach (wp_list_filter(HeldEdit::of($post->ID), ['id' => $_GET[self::SHOW_HELD] ?? '']) as $edit) {
            foreach (array_intersect_key(HeldEdit::TEXTS + ['slug' => 'post_name'], $edit['fields']) as $name => $field) {
                $post->$field = sanitize_post_field($field, $edit['fields'][$name], $post->ID, 'edit');
            }
        }
    }

    public static function offerOverride(\WP_Post $post): void
    {
        $report = Report::of($post->ID);
        if ($report && $report->refuses() && current_user_can(Override::CAPABILITY)) {
            printf(
                '<div class="misc-pub-section"><label><input type="checkbox" name="%s" value="%s"> %s</label></div>',
                esc_attr(Override::FIELD),
                esc_attr(wp_create_nonce(Override::nonceAction($post->ID))),
                esc_html__('Override the duplicate check', 'pageprint')
            );
        }
    }
}
