<?php

namespace Pageprint;

/**
 * The posts whose entry in the index may be out of date, in a table of the plugin's own. A row says only which post:
 * whether to store or delete it is decided when it is sent, so the order of changes does not matter.
 */
final class Queue
{
    private const SCHEMA = '1';

    /** @param string $url The public address that it had, for deleting what a scan stored there. */
    public static function add(int $postId, string $url = ''): void
    {
        global $wpdb;
        $wpdb->query($wpdb->prepare(
            'INSERT INTO ' . self::table() . " (post_id, url, version) VALUES (%d, %s, %d)
            ON DUPLICATE KEY UPDATE url = IF(%s = '', url, %s), version = version + 1, attempts = 0, is_bulk = 0",
            $postId,
            $url,
            random_int(1, 1 << 30),
            $url,
            $url
        ));
    }

    /** Every published post of these types, behind the editors' own changes. */
    public static function addPublished(array $postTypes): void
    {
        global $wpdb;
        foreach ($postTypes as $type) {
            $wpdb->query($wpdb->prepare(
                'INSERT IGNORE INTO ' . self::table() . " (post_id, url, version, is_bulk)
                SELECT ID, '', 0, 1 FROM $wpdb->posts WHERE post_type = %s AND post_status = 'publish' AND post_password = ''",
                $type
            ));
        }
    }

    /** @param int[]|null $postIds Only among these. */
    public static function next(int $limit, ?array $postIds = null): array
    {
        global $wpdb;
        $among = $postIds === null ? '' : 'WHERE post_id IN (' . implode(',', array_map('intval', [0, ...$postIds])) . ')';
        return $wpdb->get_results('SELECT * FROM ' . self::table() . " $among ORDER BY attempts, is_bulk, post_id LIMIT $limit") ?: [];
    }

    /** The rows of these posts, and of those that had one of these addresses. */
    public static function about(array $postIds, array $urls): array
    {
        global $wpdb;
        $tests = ['post_id IN (' . implode(',', array_map('intval', [0, ...$postIds])) . ')'];
        foreach ($urls as $url) {
            $tests[] = $wpdb->prepare('url = %s', $url);
        }
        return $wpdb->get_results('SELECT * FROM ' . self::table() . ' WHERE ' . implode(' OR ', $tests) . ' ORDER BY post_id') ?: [];
    }

    /** The row of the post that is first in the backlog. */
    public static function firstInBacklog(): ?object
    {
        global $wpdb;
        return $wpdb->get_row($wpdb->prepare(
            'SELECT queue.* FROM ' . self::table() . " queue JOIN $wpdb->postmeta meta ON meta.post_id = queue.post_id
            WHERE meta.meta_key = %s ORDER BY CAST(meta.meta_value AS DECIMAL(20, 6)), queue.post_id LIMIT 1",
            Backlog::META
        ));
    }

    /** False if it has to be sent again. */
    public static function done(object $row): bool
    {
        global $wpdb;
        // The post changed meanwhile, or another request sent it too, and the older text may have arrived last.
        $isDone = (bool) $wpdb->delete(self::table(), ['post_id' => $row->post_id, 'version' => $row->version]);
        if (!$isDone) {
            self::add((int) $row->post_id, $row->url);
        }
        return $isDone;
    }

    public static function failed(object $row): void
    {
        global $wpdb;
        $wpdb->update(self::table(), ['attempts' => $row->attempts + 1], ['post_id' => $row->post_id]);
    }

    public static function size(): int
    {
        global $wpdb;
        return (int) $wpdb->get_var('SELECT COUNT(*) FROM ' . self::table());
    }

    /** Made on first use, since activating for a network runs no hook for each of its sites. */
    private static function table(): string
    {
        global $wpdb;
        $table = "{$wpdb->prefix}pageprint_queue";
        if (get_option('pageprint_schema') !== self::SCHEMA) {
            $isMade = $wpdb->query("CREATE TABLE IF NOT EXISTS $table (
                post_id bigint unsigned NOT NULL PRIMARY KEY,
                url text NOT NULL,
                version int unsigned NOT NULL,
                attempts int unsigned NOT NULL DEFAULT 0,
                is_bulk tinyint NOT NULL DEFAULT 0,
                KEY turn (attempts, is_bulk, post_id)
            ) {$wpdb->get_charset_collate()}");
            if ($isMade) {
                update_option('pageprint_schema', self::SCHEMA);
            }
        }
        return $table;
    }
}
