<?php

namespace Pageprint;

/** Settings → pageprint. */
final class SettingsPage
{
    private const SLUG = 'pageprint';

    public static function register(): void
    {
        add_action('admin_init', static function (): void {
            register_setting(self::SLUG, Settings::OPTION, ['type' => 'array', 'sanitize_callback' => [Settings::class, 'sanitize']]);
        });
        add_action('admin_menu', static function (): void {
            add_options_page('pageprint', 'pageprint', 'manage_options', self::SLUG, [self::class, 'render']);
        });
        add_action('load-settings_page_' . self::SLUG, [self::class, 'reportSaving']);
        add_filter('plugin_action_links_' . plugin_basename(PLUGIN_FILE), static function (array $links): array {
            $link = sprintf('<a href="%s">%s</a>', esc_url(self::url()), esc_html__('Settings', 'pageprint'));
            return ['settings' => $link] + $links;
        });
    }

    public static function url(): string
    {
        return admin_url('options-general.php?page=' . self::SLUG);
    }

    public static function isShown(): bool
    {
        return (get_current_screen()->id ?? '') === 'settings_page_' . self::SLUG;
    }

    /** A mistyped key is told at once, and not by the first post that goes out unchecked. */
    public static function reportSaving(): void
    {
        if (!isset($_GET['settings-updated'])) {
            return;
        }
        $refusals = array_column(get_settings_errors(Settings::OPTION), 'message');
        // WordPress would show a notice for each, or "Settings saved." beside a failed test.
        $GLOBALS['wp_settings_errors'] = [];
        $test = Settings::url() === '' ? ['ok' => true, 'message' => __('Without an address, nothing is checked.', 'pageprint')] : AdminActions::test();
        $saved = $refusals ? __('The other settings are saved.', 'pageprint') : __('Settings saved.', 'pageprint');
        Notice::add($test['ok'] && !$refusals ? 'success' : 'error', '<p>' . implode(' ', [...$refusals, esc_html($saved), esc_html($refusals && $test['ok'] ? '' : $test['message'])]) . '</p>');
    }

    public static function render(): void
    {
        wp_enqueue_script('pageprint-settings', plugins_url('assets/settings.js', PLUGIN_FILE), ['wp-i18n'], VERSION, true);
        wp_set_script_translations('pageprint-settings', 'pageprint');
        $progress = AdminActions::progress();
        ?>
        <div class="wrap" id="pageprint" data-nonce="<?php echo esc_attr(wp_create_nonce(AdminActions::NONCE)); ?>">
            <h1>pageprint</h1>
            <form method="post" action="options.php">
                <?php settings_fields(self::SLUG); ?>
                <table class="form-table" role="presentation"><?php self::rows(); ?></table>
                <?php submit_button(); ?>
            </form>

            <h2><?php esc_html_e('Connection', 'pageprint'); ?></h2>
            <p><button type="button" class="button" id="pageprint-test"><?php esc_html_e('Test the saved settings', 'pageprint'); ?></button></p>
            <div id="pageprint-test-result" role="status"><p></p></div>

            <h2><?php esc_html_e('Index', 'pageprint'); ?></h2>
            <p><?php esc_html_e('New posts are compared with those in the index, so index the existing ones once. That also removes posts that are no longer published. If you leave this page, indexing goes on in the background.', 'pageprint'); ?></p>
            <p>
                <button type="button" class="button" id="pageprint-index"><?php esc_html_e('Index existing posts', 'pageprint'); ?></button>
                <button type="button" class="button" id="pageprint-resume" <?php disabled($progress['done']); ?>><?php esc_html_e('Send waiting posts now', 'pageprint'); ?></button>
            </p>
            <progress id="pageprint-progress" aria-labelledby="pageprint-index-result" style="width: 25em" max="<?php echo (int) max(1, $progress['total']); ?>" value="<?php echo (int) ($progress['total'] - $progress['waiting']); ?>" <?php echo $progress['waiting'] ? '' : 'hidden'; ?>></progress>
            <div id="pageprint-index-result" role="status"><p><?php echo esc_html($progress['message']); ?></p></div>
        </div>
        <?php
    }

    private static function rows(): void
    {
        $keyHelp = Settings::key() === ''
            ? __('It needs “write” for the collection, and “check” for each sister.', 'pageprint')
            : __('A key is saved. Leave this empty to keep it. A new address needs the key again. Emptying the address removes the key.', 'pageprint');
        self::input('url', __('Service address', 'pageprint'), 'type="url" class="regular-text" placeholder="https://pageprint.example.com"', Settings::url(), __('While this is empty, nothing is checked.', 'pageprint'));
        $tie = Settings::needsKeyAgain() ? ' data-tied-to-address' : '';
        self::input('key', __('API key', 'pageprint'), 'type="password" class="regular-text" autocomplete="new-password"' . $tie, '', $keyHelp);
        self::input('collection', __('Collection', 'pageprint'), 'type="text" class="regular-text"', Settings::collection(), __('Where this site’s posts are stored. After changing it, index the existing posts again.', 'pageprint'));
        self::input('sisters', __('Sister collections', 'pageprint'), 'type="text" class="regular-text"', implode(', ', Settings::sisters()), __('Other collections to check against, separated by commas.', 'pageprint'));
        $types = array_map(static fn (\WP_Post_Type $type): string => $type->labels->name, Settings::availableTypes());
        self::choices('post_types', __('Post types', 'pageprint'), 'checkbox', $types, Settings::postTypes());
        self::choices('when_down', __('When the service is down', 'pageprint'), 'radio', [
            'publish' => __('Publish with a notice, and check later', 'pageprint'),
            'hold' => __('Do not publish', 'pageprint'),
        ], [Settings::holdsWhenDown() ? 'hold' : 'publish']);
        self::input('timeout', __('Seconds to wait', 'pageprint'), 'type="number" class="small-text" min="1" max="60"', (string) Settings::timeout(), __('After this long without an answer, the service counts as down.', 'pageprint'));
    }

    private static function input(string $name, string $label, string $attributes, string $value, string $help): void
    {
        printf(
            '<tr><th scope="row"><label for="pageprint-%1$s">%2$s</label></th><td><input id="pageprint-%1$s" name="%3$s[%1$s]" %4$s value="%5$s" %6$s><p class="description">%7$s</p></td></tr>',
            esc_attr($name),
            esc_html($label),
            Settings::OPTION,
            $attributes,
            esc_attr($value),
            self::lock($name) ? 'disabled' : '',
            esc_html(self::lock($name) ?? $help)
        );
    }

    private static function choices(string $name, string $label, string $type, array $choices, array $chosen): void
    {
        $field = esc_attr(Settings::OPTION . "[$name]" . ($type === 'checkbox' ? '[]' : ''));
        printf('<tr><th scope="row">%1$s</th><td><fieldset %2$s><legend class="screen-reader-text">%1$s</legend>', esc_html($label), self::lock($name) ? 'disabled' : '');
        if ($type === 'checkbox') {
            // A form sends nothing for boxes that are all unticked.
            printf('<input type="hidden" name="%s" value="">', $field);
        }
        foreach ($choices as $value => $text) {
            printf('<label><input type="%s" name="%s" value="%s" %s> %s</label><br>', $type, $field, esc_attr($value), checked(in_array($value, $chosen, true), true, false), esc_html($text));
        }
        echo self::lock($name) ? '<p class="description">' . esc_html(self::lock($name)) . '</p>' : '', '</fieldset></td></tr>';
    }

    /** Why the field cannot be changed here, if it cannot. */
    private static function lock(string $name): ?string
    {
        /* translators: %s: the name of a PHP constant. */
        return defined(Settings::constant($name)) ? sprintf(__('Set by %s in wp-config.php.', 'pageprint'), Settings::constant($name)) : null;
    }
}
