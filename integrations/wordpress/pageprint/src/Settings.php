<?php

namespace Pageprint;

/** The site's settings. A constant such as PAGEPRINT_URL in wp-config.php wins over the stored value. */
final class Settings
{
    public const OPTION = 'pageprint_settings';

    private const DEFAULTS = [
        'url' => '',
        'key' => '',
        'collection' => 'default',
        'sisters' => [],
        'post_types' => ['post', 'page'],
        'when_down' => 'publish',
        'timeout' => 5,
    ];
    private const COLLECTION = '/^[a-z0-9][a-z0-9._-]{0,63}$/D';
    private const MOST_SISTERS = 20;

    public static function constant(string $name): string
    {
        return 'PAGEPRINT_' . strtoupper($name);
    }

    public static function url(): string
    {
        return untrailingslashit((string) self::get('url'));
    }

    public static function key(): string
    {
        return (string) self::get('key');
    }

    public static function collection(): string
    {
        return (string) self::get('collection');
    }

    public static function sisters(): array
    {
        return array_values(array_diff(self::names(self::get('sisters')), [self::collection()]));
    }

    public static function postTypes(): array
    {
        return self::names(self::get('post_types'));
    }

    public static function holdsWhenDown(): bool
    {
        return self::get('when_down') === 'hold';
    }

    public static function timeout(): int
    {
        return max(1, min(60, (int) self::get('timeout')));
    }

    public static function covers(string $postType): bool
    {
        return self::url() !== '' && in_array($postType, self::postTypes(), true);
    }

    /** Tells this site's posts from another's in a shared collection. Stored, so that it outlasts a change of domain. */
    public static function siteId(): string
    {
        if (defined('PAGEPRINT_SITE_ID')) {
            return PAGEPRINT_SITE_ID . (is_multisite() ? '.' . get_current_blog_id() : '');
        }
        $id = get_option('pageprint_site');
        if (!$id) {
            $id = self::idOfAddress();
            update_option('pageprint_site', $id);
        }
        return $id;
    }

    /** Whether it is no longer at the address from which its id was made. */
    public static function hasMoved(): bool
    {
        return get_option('pageprint_site', self::idOfAddress()) !== self::idOfAddress();
    }

    /** Whether a change of the address must come with a key. */
    public static function needsKeyAgain(): bool
    {
        return self::stored()['key'] !== '' && !defined(self::constant('key'));
    }

    /** Takes the form's values. A field that is refused, or that the form did not send, stays as it was. */
    public static function sanitize($input): array
    {
        $old = self::stored();
        $input = is_array($input) ? $input : [];
        $text = static fn (string $name): string => is_scalar($input[$name]) ? trim((string) $input[$name]) : '';
        $new = $old;

        if (isset($input['url'])) {
            $url = untrailingslashit($text('url'));
            if ($url === '' || preg_match('~^https?://[^\s/?#@]+(/[^\s?#]*)?$~iD', $url)) {
                $new['url'] = $url;
            } else {
                self::refuse('url', __('The address must start with http:// or https://, and have no query or password.', 'pageprint'));
            }
        }
        $key = isset($input['key']) ? $text('key') : '';
        if ($key !== '' && !preg_match('/^[\x21-\x7e]+$/D', $key)) {
            self::refuse('key', __('A key has no spaces or accented letters.', 'pageprint'));
            $key = '';
        }
        // The saved key is for its own address. Otherwise anyone who may edit that could have it sent to a server of theirs.
        if ($key === '' && self::needsKeyAgain() && !in_array($new['url'], ['', $old['url']], true)) {
            /* translators: %s: an address. */
            self::refuse('url', sprintf(__('The address is unchanged. To use %s, enter it together with its API key.', 'pageprint'), $new['url']));
            $new['url'] = $old['url'];
        } elseif ($key !== '' || $new['url'] !== $old['url']) {
            $new['key'] = $key;
        }
        if (isset($input['collection'])) {
            if (preg_match(self::COLLECTION, $text('collection'))) {
                $new['collection'] = $text('collection');
            } else {
                self::refuse('collection', __('A collection’s name has up to 64 lower-case letters, digits, dots, hyphens and underscores.', 'pageprint'));
            }
        }
        if (isset($input['sisters'])) {
            $sisters = self::names($input['sisters']);
            if (count($sisters) <= self::MOST_SISTERS && !preg_grep(self::COLLECTION, $sisters, PREG_GREP_INVERT)) {
                $new['sisters'] = $sisters;
            } else {
                self::refuse('sisters', __('Give up to 20 names of sister collections, separated by commas.', 'pageprint'));
            }
        }
        if (isset($input['post_types'])) {
            $new['post_types'] = array_values(array_intersect(self::names($input['post_types']), array_keys(self::availableTypes())));
        }
        if (isset($input['when_down'])) {
            $new['when_down'] = $text('when_down') === 'hold' ? 'hold' : 'publish';
        }
        if (isset($input['timeout'])) {
            $new['timeout'] = max(1, min(60, (int) $text('timeout')));
        }
        return $new;
    }

    /** @return \WP_Post_Type[] The types that have public pages, by name. */
    public static function availableTypes(): array
    {
        $types = array_filter(get_post_types([], 'objects'), 'is_post_type_viewable');
        unset($types['attachment']);
        return $types;
    }

    private static function idOfAddress(): string
    {
        return substr(md5(preg_replace('~^https?://~', '', (string) get_option('home'))), 0, 12);
    }

    private static function refuse(string $field, string $message): void
    {
        add_settings_error(self::OPTION, "pageprint-$field", esc_html($message));
    }

    private static function get(string $name)
    {
        return defined(self::constant($name)) ? constant(self::constant($name)) : self::stored()[$name];
    }

    private static function stored(): array
    {
        $stored = get_option(self::OPTION);
        return (is_array($stored) ? $stored : []) + self::DEFAULTS;
    }

    /** From an array, or from a string with commas. */
    private static function names($value): array
    {
        return array_values(array_unique(array_filter(wp_parse_list($value), static fn ($name): bool => is_string($name) && $name !== '')));
    }
}
