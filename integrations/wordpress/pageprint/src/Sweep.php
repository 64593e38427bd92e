<?php

namespace Pageprint;

/** Goes through the collection, and queues this site's pages whose posts were withdrawn without the plugin's knowledge. */
final class Sweep
{
    /** Holds the cursor while a sweep is under way, since a large collection takes many requests. */
    private const OPTION = 'pageprint_sweep';

    public static function start(): void
    {
        update_option(self::OPTION, ['cursor' => ''], false);
    }

    public static function isUnderWay(): bool
    {
        return (bool) get_option(self::OPTION);
    }

    /** Takes the next part of the list. False if the service failed. */
    public static function step(Client $client): bool
    {
        try {
            [$pageIds, $next] = $client->pageIds(get_option(self::OPTION)['cursor'] ?? '');
        } catch (ServiceError $error) {
            Outage::note($error);
            if ($error->isAboutThePage()) {
                // The service no longer takes the cursor.
                self::start();
            }
            return false;
        }
        $postIds = array_filter(array_map([Page::class, 'postId'], $pageIds));
        foreach (array_diff($postIds, self::belonging($postIds)) as $postId) {
            Queue::add($postId);
        }
        if ($next === null) {
            delete_option(self::OPTION);
        } else {
            update_option(self::OPTION, ['cursor' => $next], false);
        }
        return true;
    }

    /** Not get_post(), which would load the text of a thousand posts. */
    private static function belonging(array $postIds): array
    {
        global $wpdb;
        $among = implode(',', [0, ...$postIds]);
        $public = $wpdb->get_results("SELECT ID, post_type FROM $wpdb->posts WHERE ID IN ($among) AND post_status = 'publish' AND post_password = ''");
        return array_column(array_filter($public, static fn (object $post): bool => Settings::covers($post->post_type)), 'ID');
    }
}
