<?php

namespace Pageprint;

/** Loads the script that shows reports in the block editor. */
final class BlockEditor
{
    public static function register(): void
    {
        add_action('enqueue_block_editor_assets', [self::class, 'enqueue']);
    }

    public static function enqueue(): void
    {
        $post = get_post();
        if (!$post || !Settings::covers($post->post_type)) {
            return;
        }
        $report = Report::of($post->ID);
        $state = [
            'postId' => $post->ID,
            'route' => rest_get_route_for_post($post),
            'report' => $report ? $report->toArray() : null,
            'edits' => HeldEdit::of($post->ID),
            'isAutosaveHeld' => HeldEdit::isTheAutosave($post->ID),
            'canOverride' => current_user_can(Override::CAPABILITY),
        ];
        $needs = ['wp-api-fetch', 'wp-blocks', 'wp-data', 'wp-editor', 'wp-i18n', 'wp-notices'];
        wp_enqueue_script('pageprint-editor', plugins_url('assets/editor.js', PLUGIN_FILE), $needs, VERSION, true);
        wp_add_inline_script('pageprint-editor', 'window.pageprintEditor = ' . wp_json_encode($state, JSON_HEX_TAG | JSON_HEX_AMP) . ';', 'before');
        // A notice is plain text, with a line for each reworded sentence and refused edit.
        wp_add_inline_style('wp-components', '.components-notice__content:has(.pageprint-source, .pageprint-edit) { white-space: pre-line; }');
        wp_set_script_translations('pageprint-editor', 'pageprint');
    }
}
