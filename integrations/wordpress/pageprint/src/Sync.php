<?php

namespace Pageprint;

/** Sends the queue to the service: a request's own changes as it ends, and the rest from cron. */
final class Sync
{
    public const EVENT = 'pageprint_sync';

    private const BATCH = 20;
    private const SUSPECT_ATTEMPTS = 2;
    private const CRON_SECONDS = 20;
    /** No editor waits for cron or for the indexing of existing posts. */
    private const PATIENT_TIMEOUT = 25;

    /** By site, the ids that this request has queued. */
    private static array $own = [];

    public static function register(): void
    {
        add_action(self::EVENT, [self::class, 'catchUp']);
        add_action('shutdown', [self::class, 'sendOwnChanges']);
        // Deactivation clears the event, and concurrent requests can overwrite WordPress's list of events.
        add_action('admin_init', static function (): void {
            if (!wp_doing_ajax() && Settings::url() !== '' && !wp_next_scheduled(self::EVENT) && self::hasWork()) {
                self::schedule();
            }
        });
    }

    public static function queue(int $postId, string $url = ''): void
    {
        self::queueForLater($postId, $url);
        self::$own[get_current_blog_id()][$postId] = $postId;
    }

    /** It is not sent as this request ends. */
    public static function queueForLater(int $postId, string $url = ''): void
    {
        Queue::add($postId, $url);
        self::schedule();
    }

    public static function queueAll(array $postTypes): void
    {
        if ($postTypes && Settings::url() !== '') {
            Queue::addPublished($postTypes);
            self::schedule();
        }
    }

    /** For changes that the plugin did not see: every published post is sent, and the site's other pages are deleted. */
    public static function reconcile(): void
    {
        if (Settings::url() !== '') {
            Queue::addPublished(Settings::postTypes());
            Indexed::noteAllQueued();
            Sweep::start();
            self::schedule();
        }
    }

    public static function hasWork(): bool
    {
        return Sweep::isUnderWay() || Queue::next(1);
    }

    public static function sendOwnChanges(): void
    {
        $postIds = array_values(self::$own[get_current_blog_id()] ?? []);
        unset(self::$own[get_current_blog_id()]);
        if (!$postIds || Outage::retryAt() > time()) {
            return;
        }
        // Another request may have sent one with the backlog, before all of it was saved.
        array_map([Queue::class, 'add'], $postIds);
        [$batch, $backlog] = self::split(Queue::next(self::BATCH, $postIds));
        if ((!$batch || Delivery::send($batch, new Client())) && $backlog) {
            self::sendBacklog();
        }
    }

    /** For as long as an editor can be asked to wait. False if none of it was sent. */
    public static function sendBacklog(): bool
    {
        $end = microtime(true) + Settings::timeout();
        $hasSent = false;
        while (microtime(true) < $end && Queue::firstInBacklog() && self::sendFirstInBacklog(new Client())) {
            $hasSent = true;
        }
        return $hasSent;
    }

    public static function catchUp(): void
    {
        if (Settings::url() === '' || Installation::isCopy()) {
            return;
        }
        // First, so that a run which PHP kills has a successor.
        self::schedule();
        $end = time() + self::CRON_SECONDS;
        do {
            $isGoingOn = self::step();
        } while ($isGoingOn && time() < $end);
        wp_clear_scheduled_hook(self::EVENT);
        if (self::hasWork()) {
            self::schedule();
        }
    }

    /** Sends one batch, and takes a sweep one step on. False if there was nothing to do, or if the service failed. */
    public static function step(): bool
    {
        $rows = Queue::next(self::BATCH);
        // After repeated failures posts go singly, so that one which breaks the service holds up no other.
        if ($rows && $rows[0]->attempts >= self::SUSPECT_ATTEMPTS) {
            $rows = [$rows[0]];
        }
        $client = new Client(max(self::PATIENT_TIMEOUT, Settings::timeout()));
        $isSent = self::sendBatch($rows, $client);
        return Sweep::isUnderWay() && !Installation::isCopy() ? Sweep::step($client) && $isSent : $rows && $isSent;
    }

    private static function sendBatch(array $rows, Client $client): bool
    {
        [$batch, $backlog] = self::split($rows);
        if ($batch && !Delivery::send($batch, $client)) {
            array_map([Queue::class, 'failed'], $backlog);
            return false;
        }
        // One at a time, so that each meets those before it. The backlog says whose turn it is, not the batch.
        for ($turns = count($backlog); $turns > 0; $turns--) {
            if (!self::sendFirstInBacklog($client)) {
                return false;
            }
        }
        return true;
    }

    private static function sendFirstInBacklog(Client $client): bool
    {
        $row = Queue::firstInBacklog();
        $isSuspect = $row && $row->attempts >= self::SUSPECT_ATTEMPTS && $client->isUp();
        if (!$row || Delivery::send([$row], $client)) {
            return true;
        }
        // An outage or a rate limit keeps the order. A post that fails while the service is up must hold up no other.
        if ($isSuspect && !Outage::isRateLimit()) {
            Backlog::moveToEnd((int) $row->post_id);
        }
        return false;
    }

    /** @return array[] The rows that can go together, and those of the backlog. */
    private static function split(array $rows): array
    {
        $backlog = array_filter($rows, static fn (object $row): bool => Backlog::since((int) $row->post_id) !== null);
        return [array_diff_key($rows, $backlog), $backlog];
    }

    private static function schedule(): void
    {
        if (!wp_next_scheduled(self::EVENT)) {
            wp_schedule_single_event(max(time() + MINUTE_IN_SECONDS, Outage::retryAt()), self::EVENT);
        }
    }
}
