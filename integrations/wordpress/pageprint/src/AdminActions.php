<?php

namespace Pageprint;

/** What the settings page's buttons do. */
final class AdminActions
{
    public const NONCE = 'pageprint-admin';

    /** How many posts the last run of indexing began with. */
    private const TOTAL = 'pageprint_indexing';

    public static function register(): void
    {
        foreach (['test', 'index', 'step'] as $action) {
            add_action("wp_ajax_pageprint_$action", static function () use ($action): void {
                check_ajax_referer(self::NONCE);
                if (!current_user_can('manage_options')) {
                    wp_die('-1', 403);
                }
                wp_send_json(Settings::url() === '' ? self::failure(__('Save the service’s address first.', 'pageprint')) : self::$action());
            });
        }
    }

    public static function progress(): array
    {
        $waiting = Queue::size();
        $total = max($waiting, (int) get_option(self::TOTAL));
        $isDone = $waiting === 0 && !Sweep::isUnderWay();
        $work = $waiting === 0
            ? __('The index is still to be searched for posts that are no longer published.', 'pageprint')
            /* translators: %s: a number of posts. */
            : sprintf(_n('%s post is waiting to be sent.', '%s posts are waiting to be sent.', $waiting, 'pageprint'), number_format_i18n($waiting));
        $message = $isDone ? Indexed::summary() : trim("$work " . (Installation::isCopy() ? Installation::explanation() : Outage::message()));
        return ['ok' => true, 'done' => $isDone, 'waiting' => $waiting, 'total' => $total, 'message' => $message];
    }

    public static function test(): array
    {
        $client = new Client();
        try {
            $access = $client->access();
            $roles = static fn (string $collection): array => array_filter([$access[$collection] ?? null, $access['*'] ?? null]);
            if (!array_intersect($roles(Settings::collection()), ['write', 'admin'])) {
                /* translators: %s: a collection's name. */
                return self::failure(sprintf(__('The key may not write to the collection “%s”.', 'pageprint'), Settings::collection()));
            }
            foreach (Settings::sisters() as $sister) {
                if (!$roles($sister)) {
                    /* translators: %s: a collection's name. */
                    return self::failure(sprintf(__('The key may not check against the collection “%s”.', 'pageprint'), $sister));
                }
            }
            // A real check also finds a sister that does not exist.
            $client->prepublish(['text' => 'Connection test'], Settings::sisters());
        } catch (ServiceError $error) {
            return self::failure(trim("{$error->getMessage()} $error->cause"));
        }
        Outage::end();
        return ['ok' => true, 'message' => __('Connected. The key has the access that this site needs.', 'pageprint')];
    }

    private static function index(): array
    {
        Sync::reconcile();
        update_option(self::TOTAL, Queue::size(), false);
        return self::progress();
    }

    private static function step(): array
    {
        $isSent = Sync::step();
        $progress = self::progress();
        if ($progress['done']) {
            delete_option(self::TOTAL);
        }
        return ['ok' => $isSent || $progress['done']] + $progress;
    }

    private static function failure(string $message): array
    {
        return ['ok' => false, 'message' => $message];
    }
}
