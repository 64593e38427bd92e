<?php

namespace Pageprint;

/** The service's last failure, kept across requests so that the queue waits before it tries again, and the administrator is told. */
final class Outage
{
    private const OPTION = 'pageprint_outage';
    /** When the administrator was last mailed. It outlasts an outage, since a key that can only check ends one with each check. */
    private const MAILED = 'pageprint_mailed';

    public static function note(\Throwable $error): void
    {
        if (!$error instanceof ServiceError) {
            error_log("pageprint: {$error->getMessage()} in {$error->getFile()}:{$error->getLine()}");
        } elseif (!$error->isAboutThePage()) {
            $wait = $error->retryAfter > 0 ? min($error->retryAfter, HOUR_IN_SECONDS) : MINUTE_IN_SECONDS;
            $since = get_option(self::OPTION)['since'] ?? time();
            update_option(self::OPTION, ['message' => $error->getMessage(), 'status' => $error->getCode(), 'retryAt' => time() + $wait, 'since' => $since, 'last' => time()], false);
            self::tellAdministrator();
        }
    }

    /** A refused key does not pass by itself, and what has gone on for an hour is unlikely to. */
    public static function needsAttention(): bool
    {
        $outage = (get_option(self::OPTION) ?: []) + ['status' => 0, 'since' => 0, 'last' => 0];
        return in_array($outage['status'], [401, 403], true) || $outage['last'] - $outage['since'] >= HOUR_IN_SECONDS;
    }

    public static function warning(): string
    {
        return __('Posts are not being checked for duplicates, or not being indexed.', 'pageprint') . ' ' . self::message();
    }

    public static function describe(\Throwable $error): string
    {
        return $error instanceof ServiceError ? $error->getMessage() : __('The check failed. PHP’s error log has the cause.', 'pageprint');
    }

    public static function end(): void
    {
        delete_option(self::OPTION);
    }

    /** With new settings, a failure is news again. */
    public static function forget(): void
    {
        self::end();
        delete_option(self::MAILED);
    }

    public static function message(): string
    {
        return get_option(self::OPTION)['message'] ?? '';
    }

    public static function isRateLimit(): bool
    {
        return (get_option(self::OPTION)['status'] ?? 0) === 429;
    }

    public static function retryAt(): int
    {
        return get_option(self::OPTION)['retryAt'] ?? 0;
    }

    private static function tellAdministrator(): void
    {
        if (self::needsAttention() && (int) get_option(self::MAILED) < time() - DAY_IN_SECONDS) {
            update_option(self::MAILED, time(), false);
            /* translators: %s: the site's name. */
            $subject = sprintf(__('[%s] The duplicate check is not working', 'pageprint'), get_option('blogname'));
            Mail::send(get_option('admin_email'), $subject, [self::warning(), SettingsPage::url()]);
        }
    }
}
