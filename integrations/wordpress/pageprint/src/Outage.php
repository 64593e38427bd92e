<?php

namespace Pageprint;

/** The service's last failure, kept across requests so that the queue waits before it tries again. */
final class Outage
{
    private const OPTION = 'pageprint_outage';

    public static function note(\Throwable $error): void
    {
        if (!$error instanceof ServiceError) {
            error_log("pageprint: {$error->getMessage()} in {$error->getFile()}:{$error->getLine()}");
        } elseif (!$error->isAboutThePage()) {
            $wait = $error->retryAfter > 0 ? min($error->retryAfter, HOUR_IN_SECONDS) : MINUTE_IN_SECONDS;
            update_option(self::OPTION, ['message' => $error->getMessage(), 'status' => $error->getCode(), 'retryAt' => time() + $wait], false);
        }
    }

    public static function describe(\Throwable $error): string
    {
        return $error instanceof ServiceError ? $error->getMessage() : __('The check failed. PHP’s error log has the cause.', 'pageprint');
    }

    public static function end(): void
    {
        delete_option(self::OPTION);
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
}
