<?php

namespace Pageprint;

/** The one notice of a screen. Whatever the plugin has to say there is a part of it, and the gravest sets its colour. */
final class Notice
{
    private const LEVELS = ['success', 'warning', 'error'];

    private static array $levels = [];
    private static string $html = '';

    public static function register(): void
    {
        add_action('admin_notices', [self::class, 'show'], PHP_INT_MAX);
    }

    /** Call it by the action `admin_notices` at the latest. */
    public static function add(string $level, string $html): void
    {
        self::$levels[] = array_search($level, self::LEVELS, true);
        self::$html .= $html;
    }

    public static function says(string $text): bool
    {
        return strpos(self::$html, esc_html($text)) !== false;
    }

    public static function link(string $url, string $label): string
    {
        return sprintf('<a href="%s">%s</a>', esc_url($url), esc_html($label));
    }

    public static function show(): void
    {
        if (self::$levels) {
            printf('<div class="notice notice-%s pageprint-report">%s</div>', self::LEVELS[max(self::$levels)], self::$html);
        }
    }
}
