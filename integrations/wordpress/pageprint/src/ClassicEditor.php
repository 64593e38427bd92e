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
        return empty(self::$refused[$postId]) ? $location : add_query_arg(['message' => false, self::SHOW_HELD => HeldEdit::of((int) $postId)[0]['id'] ?? false], $location);
    }

    public static function showReport(\WP_Post $post): void
    {
        $report = Settings::covers($post->post_type) ? Report::of($post->ID) : null;
        $html = $report ? $report->toHtml() : '';
        foreach (HeldEdit::of($post->ID) as $edit) {
            if ($edit['id'] === ($_GET[self::SHOW_HELD] ?? null)) {
                // The form is filled from this object. Restoring the autosave instead would be a new attempt to publish it.
                foreach (array_intersect_key(HeldEdit::TEXTS + ['slug' => 'post_name'], $edit['fields']) as $name => $field) {
                    $post->$field = sanitize_post_field($field, $edit['fields'][$name], $post->ID, 'edit');
                }
                $offer = esc_html__('Below is the new text, not the published version.', 'pageprint');
            } else {
                $link = add_query_arg(self::SHOW_HELD, $edit['id'], get_edit_post_link($post->ID, 'url'));
                $offer = esc_html($edit['notice']) . ' <a href="' . esc_url($link) . '">' . esc_html__('Continue with the refused text', 'pageprint') . '</a>';
            }
            $html .= "<p>$offer <a href=\"" . esc_url($edit['discardUrl']) . '">' . esc_html__('Discard the refused text', 'pageprint') . '</a></p>';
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
