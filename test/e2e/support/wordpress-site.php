<?php
// The test site's must-use plugin: it cuts WordPress off from the world, and adds what other plugins commonly do.

// WP_HTTP_BLOCK_EXTERNAL stops these too, but each would log a warning.
foreach (['core', 'plugins', 'themes'] as $kind) {
    remove_action('admin_init', "_maybe_update_$kind");
}
foreach (['wp_version_check', 'wp_update_plugins', 'wp_update_themes'] as $check) {
    remove_action($check, $check);
    remove_action('upgrader_process_complete', $check);
}
// WordPress's own events request the site itself, which a server with one process cannot answer.
add_filter('schedule_event', static fn ($event) => in_array($event->hook, ['pageprint_sync', 'publish_future_post'], true) ? $event : false);
add_filter('should_load_remote_block_patterns', '__return_false');
add_filter('pre_option_show_avatars', '__return_zero');

add_filter('pre_wp_mail', static function ($isSent, array $mail): bool {
    update_option('test_mail', [...get_option('test_mail', []), $mail]);
    return true;
}, 10, 2);

add_filter('use_block_editor_for_post', static fn (bool $isUsed): bool => $isUsed && !get_option('test_classic'));
add_filter('user_can_richedit', static fn (bool $can): bool => $can && !get_option('test_classic'));

// Any meta box makes the block editor follow each save with a second request.
add_action('add_meta_boxes', static function (): void {
    add_meta_box('test-box', 'Notes', static fn () => print('<input name="test_note">'), 'post', 'side');
});

add_shortcode('box', static fn ($attributes, $content): string => "<div>$content</div>");

// Stand-ins for Polylang and WPML. The option names one of them, and holds one group of translations by language.
$translated = get_option('test_translations', []);
if (isset($translated['polylang'])) {
    function pll_get_post_translations(int $postId): array
    {
        $group = get_option('test_translations')['polylang'];
        return in_array($postId, $group, true) ? $group : [];
    }
}
if (isset($translated['wpml'])) {
    add_filter('wpml_element_trid', static fn ($none, $postId, $type) => $type === 'post_post' && in_array($postId, $translated['wpml'], true) ? '7' : $none, 10, 3);
    add_filter('wpml_get_element_translations', static fn ($none, $trid) => (int) $trid === 7
        ? array_map(static fn (int $postId): object => (object) ['element_id' => (string) $postId], $translated['wpml'])
        : [], 10, 2);
}

foreach (get_option('test_constants', []) as $name => $value) {
    define($name, $value);
}
