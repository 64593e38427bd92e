<?php

namespace Pageprint;

/** Notices what makes the index out of date, and queues the posts concerned. */
final class Changes
{
    /** By post id: the public address that it had before the write in progress. */
    private static array $addresses = [];

    public static function register(): void
    {
        add_action('pre_post_update', [self::class, 'before']);
        add_action('before_delete_post', [self::class, 'before']);
        // Fires on every save, also where the status stays, and in wp_publish_post().
        add_action('transition_post_status', static fn ($status, $oldStatus, \WP_Post $post) => self::after($post, false), 2, 3);
        add_action('deleted_post', static fn ($postId, $post = null) => $post instanceof \WP_Post && self::after($post, true), 10, 2);
        add_action('update_option_' . Settings::OPTION, [self::class, 'afterSettings'], 10, 2);
        foreach (['permalink_structure', 'home'] as $option) {
            add_action("update_option_$option", static fn () => Sync::queueAll(Settings::postTypes()));
        }
        add_filter('wpmu_drop_tables', static function (array $tables, $siteId): array {
            global $wpdb;
            return [...array_values($tables), $wpdb->get_blog_prefix($siteId) . 'pageprint_queue'];
        }, 10, 2);
    }

    public static function before($postId): void
    {
        $post = get_post($postId);
        if (Page::belongsInIndex($post)) {
            self::$addresses[$post->ID] = Addresses::of($post);
        }
    }

    public static function afterSettings($old, $new): void
    {
        // A type that is no longer covered leaves the index, and a new one enters it.
        [$before, $now] = [$old['post_types'] ?? [], $new['post_types'] ?? []];
        Sync::queueAll([...array_diff($before, $now), ...array_diff($now, $before)]);
        Outage::forget();
    }

    private static function after(\WP_Post $post, bool $isDeleted): void
    {
        $old = self::$addresses[$post->ID] ?? null;
        unset(self::$addresses[$post->ID]);
        if ($post->post_type === 'wp_block' && Settings::url() !== '') {
            self::queueUsersOf($post->ID, [$post->ID]);
        }
        if ($old === null && !Page::belongsInIndex($post)) {
            return;
        }
        Sync::queue($post->ID, $old ?? '');
        if ($old !== null && !$isDeleted && $old !== Addresses::of($post)) {
            Addresses::remember($post->ID, $old);
            self::queueDescendants($post, $old);
        }
    }

    /** A page's address holds its ancestors' slugs. */
    private static function queueDescendants(\WP_Post $post, string $oldUrl): void
    {
        $prefix = trailingslashit(Addresses::of($post));
        foreach (get_pages(['child_of' => $post->ID, 'post_type' => $post->post_type]) ?: [] as $child) {
            $url = Addresses::of($child);
            if (Page::isPublic($child) && strpos($url, $prefix) === 0) {
                Addresses::remember($child->ID, trailingslashit($oldUrl) . substr($url, strlen($prefix)));
                Sync::queue($child->ID);
            }
        }
    }

    /** A reusable block's text is part of each post that shows it, directly or through another block. */
    private static function queueUsersOf(int $blockId, array $seen): void
    {
        global $wpdb;
        $users = $wpdb->get_results($wpdb->prepare(
            "SELECT ID, post_type FROM $wpdb->posts WHERE post_status = 'publish' AND (post_content LIKE %s OR post_content LIKE %s)",
            "%\"ref\":$blockId}%",
            "%\"ref\":$blockId,%"
        ));
        foreach ($users as $user) {
            $id = (int) $user->ID;
            if (Settings::covers($user->post_type)) {
                Sync::queue($id);
            } elseif ($user->post_type === 'wp_block' && !in_array($id, $seen, true)) {
                self::queueUsersOf($id, [...$seen, $id]);
            }
        }
    }
}
