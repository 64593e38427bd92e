<?php

namespace Pageprint;

/** Shows reports in the classic editor, and gives a refused edit back to its editor. */
final class ClassicEditor
{
    private const SHOW_HELD = 'pageprint-held';

    /** The ids of the posts that this request has refused. */
    private static array $refused = [];

    public static function register(): void
    {
        add_action('pageprint_checked', static function (int $postId, array $report): void {
            self::$refused[$postId] = $report['refused'];
        }, 10, 2);
        add_filter('redirect_post_location', [self::class, 'redirect'], 10, 2);
        add_action('edit_form_top', [self::class, 'showReport']);
        add_action('post_submitbox_misc_actions', [self::class, 'offerOverride']);
    }

    /** WordPress says "Post published." whenever that button was pressed. */
    public static function redirect(string $location, $postId): string
    {
        return empty(self::$refused[$postId]) ? $location : add_query_arg(['message' => false, self::SHOW_HELD => 1], $location);
    }

    public static function showReport(\WP_Post $post): void
    {
        $report = Settings::covers($post->post_type) ? Report::of($post->ID) : null;
        $held = HeldEdit::of($post->ID);
        $html = $report ? $report->toHtml() : '';
        if ($held && isset($_GET[self::SHOW_HELD])) {
            // The form is filled from this object. Restoring the autosave instead would be a new attempt to publish it.
            foreach (HeldEdit::FIELDS as $field) {
                $post->$field = sanitize_post_field($field, $held->$field, $post->ID, 'edit');
            }
            $html .= '<p>' . esc_html__('Below is the new text, not the published version.', 'pageprint') . '</p>';
        } elseif ($held) {
            $link = add_query_arg(self::SHOW_HELD, 1, get_edit_post_link($post->ID, 'url'));
            $html .= '<p><a href="' . esc_url($link) . '">' . esc_html__('Continue with the refused text', 'pageprint') . '</a></p>';
        }
        if ($held) {
            $html .= '<p><a href="' . esc_url(HeldEdit::discardUrl($post->ID)) . '">' . esc_html__('Discard the refused text', 'pageprint') . '</a></p>';
        }
        if ($html !== '') {
            printf('<div class="notice inline notice-%s pageprint-report">%s</div>', $report && $report->refuses() ? 'error' : 'warning', $html);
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
