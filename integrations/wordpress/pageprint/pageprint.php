<?php
/**
 * Plugin Name: pageprint
 * Description: Stops a duplicate before it is published, by asking your own pageprint service.
 * Version: 0.2.0
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * Text Domain: pageprint
 * Update URI: false
 */

namespace Pageprint;

defined('ABSPATH') || exit;

const VERSION = '0.2.0';
const PLUGIN_FILE = __FILE__;

spl_autoload_register(static function (string $class): void {
    if (preg_match('/^Pageprint\\\\(\w+)$/', $class, $name) && is_file(__DIR__ . "/src/$name[1].php")) {
        require __DIR__ . "/src/$name[1].php";
    }
});

Override::register();
Gate::register();
Schedule::register();
HeldEdit::register();
Footnotes::register();
Translations::register();
Rest::register();
Changes::register();
Sync::register();

if (is_admin()) {
    Notice::register();
    BlockEditor::register();
    ClassicEditor::register();
    PostList::register();
    SettingsPage::register();
    AdminActions::register();
    AdminNotices::register();
}

// Posts may have changed while the plugin was inactive.
register_activation_hook(__FILE__, static function ($isForNetwork): void {
    if (!$isForNetwork || !is_multisite()) {
        Sync::reconcile();
        return;
    }
    foreach (get_sites(['fields' => 'ids', 'number' => 0, 'network_id' => get_current_network_id()]) as $site) {
        switch_to_blog($site);
        Sync::reconcile();
        restore_current_blog();
    }
});

// The queue stays, and is taken up again once the plugin is active.
register_deactivation_hook(__FILE__, static function (): void {
    wp_clear_scheduled_hook(Sync::EVENT);
});
