<?php
// Removes what the plugin stored in WordPress. The collection is the service's, and stays.

defined('WP_UNINSTALL_PLUGIN') || exit;

(static function (): void {
    global $wpdb;
    foreach (is_multisite() ? get_sites(['fields' => 'ids', 'number' => 0]) : [null] as $site) {
        if ($site !== null) {
            switch_to_blog($site);
        }
        $wpdb->query("DROP TABLE IF EXISTS {$wpdb->prefix}pageprint_queue");
        foreach (['settings', 'site', 'schema', 'outage', 'indexing', 'indexed', 'sweep', 'installations', 'mailed'] as $option) {
            delete_option("pageprint_$option");
        }
        foreach (['report', 'urls', 'held', 'edit', 'accepted', 'unchecked', 'begun', 'refused'] as $key) {
            delete_post_meta_by_key("_pageprint_$key");
        }
        delete_metadata('user', 0, $wpdb->get_blog_prefix() . 'pageprint_flash', '', true);
        wp_clear_scheduled_hook('pageprint_sync');
        if ($site !== null) {
            restore_current_blog();
        }
    }
})();
