<?php

namespace Pageprint;

/**
 * Tells the site from a copy of it, such as one for staging, which has its settings and its pages' ids. Only the
 * installation that first used a collection changes it, and those that an administrator has confirmed.
 */
final class Installation
{
    /** By site id and collection, the installations that may change it. */
    private const OPTION = 'pageprint_installations';

    public static function isCopy(): bool
    {
        if (Settings::url() === '') {
            return false;
        }
        $known = get_option(self::OPTION) ?: [];
        if (!isset($known[self::place()])) {
            // A copy may be older than this record. The site's id then tells where it began.
            $known[self::place()] = $known || !Settings::hasMoved() ? [self::current()] : [];
            update_option(self::OPTION, $known);
        }
        return !in_array(self::current(), $known[self::place()], true);
    }

    /** The earlier ones stay, since a site may answer at several addresses. */
    public static function confirm(): void
    {
        $known = get_option(self::OPTION) ?: [];
        $known[self::place()][] = self::current();
        update_option(self::OPTION, $known);
        Sync::reconcile();
    }

    public static function explanation(): string
    {
        return __('This site’s address, database or environment type has changed, so it may be a copy, such as one for staging. Posts are checked, but nothing is sent to the index or deleted from it. Give a copy a collection of its own.', 'pageprint');
    }

    private static function place(): string
    {
        return Page::idPrefix() . Settings::collection();
    }

    /** Hashed, since the tools that copy a site replace its address throughout the database. */
    private static function current(): string
    {
        global $wpdb;
        $address = preg_replace('~^https?://(www\.)?~i', '', untrailingslashit((string) get_option('home')));
        return md5(implode(' ', [$address, DB_NAME, $wpdb->prefix, wp_get_environment_type()]));
    }
}
