<?php

namespace Pageprint;

/** Stores or deletes the pages of some rows of the queue. */
final class Delivery
{
    /** False if the service failed, or if this is a copy of the site. The backlog's posts are stored singly, and first. */
    public static function send(array $rows, Client $client): bool
    {
        if (Installation::isCopy()) {
            return false;
        }
        $left = array_column($rows, null, 'post_id');
        try {
            $pages = [];
            foreach ($left as $id => $row) {
                // Another request may have changed it since this one read it.
                wp_cache_delete($id, 'posts');
                wp_cache_delete($id, 'post_meta');
                [$post, $since] = [get_post($id), Backlog::since($id)];
                if (!Page::belongsInIndex($post)) {
                    $client->delete(Page::id($id), $row->url);
                } elseif ($since !== null) {
                    Judge::storeAndJudge($post, $since, $client);
                } else {
                    $pages[$id] = Page::of($post);
                    continue;
                }
                self::done($row, false);
                unset($left[$id]);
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
            self::done($row, isset($refusals[$index]));
        }
        Outage::end();
        return true;
    }

    private static function done(object $row, bool $isRefused): void
    {
        Indexed::noteSent((int) $row->post_id, $isRefused);
        if (Queue::done($row)) {
            Backlog::remove((int) $row->post_id);
        }
    }

    private static function reportRefusal(int $postId, string $reason): void
    {
        if (get_post($postId)) {
            /* translators: %s: the service's explanation. */
            (new Report('warned', sprintf(__('The service could not index this post. %s', 'pageprint'), $reason)))->save($postId);
        }
    }
}
