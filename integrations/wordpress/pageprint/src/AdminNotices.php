<?php

namespace Pageprint;

/** Tells administrators, on every screen, when posts go unchecked or unindexed until they act. */
final class AdminNotices
{
    private const CONFIRM = 'pageprint_confirm';

    public static function register(): void
    {
        // After the screen's own part of the notice, which may already name the cause.
        add_action('admin_notices', [self::class, 'show'], 20);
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
            $link = Notice::link(SettingsPage::url(), __('Check the settings', 'pageprint'));
            $text = Notice::says(Outage::message()) ? '' : '<strong>pageprint:</strong> ' . esc_html(Outage::warning()) . ' ';
            $html = $text . (SettingsPage::isShown() ? '' : $link);
            Notice::add('error', $html === '' ? '' : "<p>$html</p>");
        }
        if (Installation::isCopy()) {
            $confirm = wp_nonce_url(admin_url('admin-post.php?action=' . self::CONFIRM), self::CONFIRM);
            $link = Notice::link($confirm, __('This is the live site: index it', 'pageprint'));
            Notice::add('warning', '<p><strong>pageprint:</strong> ' . esc_html(Installation::explanation()) . " $link</p>");
        }
    }
}
