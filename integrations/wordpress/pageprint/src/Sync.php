<?php

namespace Pageprint;

/** Sends the queue to the service: a request's own changes as it ends, and the rest from cron. */
final class Sync
{
    public const EVENT = 'pageprint_sync';

    private const BATCH = 20;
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
            if (!wp_doing_ajax() && Settings::url() !== '' && !wp_next_scheduled(self::EVENT) && Queue::next(1)) {
                self::schedule();
            }
        });
    }

    public static function queue(int $postId, string $url = ''): void
    {
        Queue::add($postId, $url);
        self::$own[get_current_blog_id()][$postId] = $postId;
        self::schedule();
    }

    public static function queueAll(array $postTypes): void
    {
        if ($postTypes && Settings::url() !== '') {
            Queue::addPublished($postTypes);
            self::schedule();
        }
    }

    public static function sendOwnChanges(): void
    {
        $postIds = array_values(self::$own[get_current_blog_id()] ?? []);
        unset(self::$own[get_current_blog_id()]);
        if ($postIds && Outage::retryAt() <= time()) {
            self::send(Queue::next(self::BATCH, $postIds), new Client());
        }
    }

    public static function catchUp(): void
    {
        if (Settings::url() === '') {
            return;
        }
        // First, so that a run which PHP kills has a successor.
        self::schedule();
        $end = time() + self::CRON_SECONDS;
        do {
            $isGoingOn = self::step();
        } while ($isGoingOn && time() < $end);
        wp_clear_scheduled_hook(self::EVENT);
        if (Queue::next(1)) {
            self::schedule();
        }
    }

    /** Sends one batch. False if there was none, or if the service failed. */
    public static function step(): bool
    {
        $rows = Queue::next(self::BATCH);
        // After repeated failures posts go singly, so that one which breaks the service holds up no other.
        if ($rows && $rows[0]->attempts >= 2) {
            $rows = [$rows[0]];
        }
        return $rows && self::send($rows, new Client(max(self::PATIENT_TIMEOUT, Settings::timeout())));
    }

    private static function schedule(): void
    {
        if (!wp_next_scheduled(self::EVENT)) {
            wp_schedule_single_event(max(time() + MINUTE_IN_SECONDS, Outage::retryAt()), self::EVENT);
        }
    }

    private static function send(array $rows, Client $client): bool
    {
        $left = array_column($rows, null, 'post_id');
        try {
            $pages = [];
            foreach ($left as $id => $row) {
                // Another request may have changed it since this one read it.
                wp_cache_delete($id, 'posts');
                $post = get_post($id);
                if (Page::belongsInIndex($post)) {
                    Judge::judgeLate($post, $client);
                    $pages[$id] = Page::of($post);
                } else {
                    $client->delete(Page::id($id), $row->url);
                    Queue::done($row);
                    unset($left[$id]);
                }
            }
            $refusals = $pages ? $client->store(array_values($pages)) : [];
        } catch (\Throwable $error) {
            if (!$error instanceof ServiceError || !$error->isAboutThePage()) {
                Outage::note($error);
                array_map([Queue::class, 'failed'], $left);
                return false;
            }
            // Such as a batch that is too large for a proxy. Halving it finds the post at fault, if there is one.
            if (count($left) > 1) {
                [$first, $second] = array_chunk($left, (int) ceil(count($left) / 2));
                return self::send($first, $client) && self::send($second, $client);
            }
            $refusals = [$error->getMessage()];
        }
        foreach (array_values($left) as $index => $row) {
            if (isset($refusals[$index])) {
                self::reportRefusal((int) $row->post_id, $refusals[$index]);
            }
            Queue::done($row);
        }
        Outage::end();
        return true;
    }

    private static function reportRefusal(int $postId, string $reason): void
    {
        if (get_post($postId)) {
            /* translators: %s: the service's explanation. */
            (new Report('warned', sprintf(__('The service could not index this post. %s', 'pageprint'), $reason)))->save($postId);
        }
    }
}
