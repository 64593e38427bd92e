<?php

namespace Pageprint;

/** Tells administrators, on every screen, when posts go unchecked or unindexed until they act. */
final class AdminNotices
{
    private const CONFIRM = 'pageprint_confirm';

    public static function register(): void
    {
        add_action('admin_notices', [self::class, 'show']);
        add_action('admin_post_' . self::CONFIRM, static function (): void {
            check_admin_referer(self::CONFIRM);
            if (current_user_can('manage_options')) {
                Installation::confirm();
            }
            wp_safe_redirect(SettingsPage::url());
            exit;
        });
    }

    public static function show(): void
    {
        if (Settings::url() === '' || !current_user_can('manage_options')) {
            return;
        }
        if (Outage::needsAttention()) {
            self::notice('error', Outage::warning(), SettingsPage::url(), __('Check the settings', 'pageprint'));
        }
        if (Installation::isCopy()) {
            $confirm = wp_nonce_url(admin_url('admin-post.php?action=' . self::CONFIRM), self::CONFIRM);
            self::notice('warning', Installation::explanation(), $confirm, __('This is the live site: index it', 'pageprint'));
        }
    }

    private static function notice(string $level, string $text, string $url, string $label): void
    {
        printf('<div class="notice notice-%s"><p><strong>pageprint:</strong> %s</p><p><a href="%s">%s</a></p></div>', $level, esc_html($text), esc_url($url), esc_html($label));
    }
}
