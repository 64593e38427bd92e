<?php

namespace Pageprint;

/** The refused edit of a published post, kept as its editor's autosave. */
final class HeldEdit
{
    public const FIELDS = ['post_title', 'post_content', 'post_excerpt'];

    /** A row for each user who has one. */
    private const META = '_pageprint_held';
    /** Holds an edit that none of the post's editors made, such as an importer's. Each of them is offered it. */
    private const NOBODY = 0;

    public static function register(): void
    {
        add_action('post_updated', [self::class, 'afterUpdate'], 20, 3);
        add_action('admin_post_pageprint_discard', [self::class, 'discard']);
    }

    public static function keep(\WP_Post $draft): void
    {
        $user = self::writer($draft->ID);
        $revision = ['post_author' => $user] + _wp_post_revision_data($draft->to_array(), true);
        unset($revision['post_date'], $revision['post_date_gmt']);
        $old = self::autosave($draft->ID, $user);
        $id = wp_insert_post(wp_slash(['ID' => $old->ID ?? 0] + $revision));
        if ($id) {
            self::keepNewer($id, get_post($draft->ID));
            if (!in_array($user, self::holders($draft->ID), true)) {
                add_post_meta($draft->ID, self::META, $user);
            }
        }
    }

    /** The one to offer to the current user: their own, else nobody's. */
    public static function of(int $postId): ?\WP_Post
    {
        $users = current_user_can('edit_post', $postId) ? [get_current_user_id(), self::NOBODY] : [];
        foreach (array_intersect($users, self::holders($postId)) as $user) {
            $autosave = self::autosave($postId, $user);
            if ($autosave) {
                return $autosave;
            }
        }
        return null;
    }

    public static function anyOf(int $postId): bool
    {
        return (bool) array_filter(self::holders($postId), static fn (int $user): bool => (bool) self::autosave($postId, $user));
    }

    public static function discardUrl(int $postId): string
    {
        $query = ['action' => 'pageprint_discard', 'post' => $postId, '_wpnonce' => wp_create_nonce("pageprint-discard-$postId")];
        return add_query_arg($query, admin_url('admin-post.php'));
    }

    /** Deletes the one that the current user is offered, and returns to the editor. */
    public static function discard(): void
    {
        $postId = (int) ($_GET['post'] ?? 0);
        check_admin_referer("pageprint-discard-$postId");
        $held = self::of($postId);
        if ($held) {
            wp_delete_post_revision($held->ID);
            delete_post_meta($postId, self::META, (string) $held->post_author);
        }
        wp_safe_redirect(get_edit_post_link($postId, 'url') ?: admin_url());
        exit;
    }

    /** A held edit ends with its own writer's next accepted text, or once anyone has published it. */
    public static function afterUpdate(int $postId, \WP_Post $post, \WP_Post $before): void
    {
        foreach ($post->post_type === 'revision' ? [] : self::holders($postId) as $user) {
            $autosave = self::autosave($postId, $user);
            $isNewText = $post->post_content !== $before->post_content;
            if (!$autosave || ($isNewText && ($user === self::writer($postId) || $post->post_content === $autosave->post_content))) {
                delete_post_meta($postId, self::META, (string) $user);
                if ($autosave) {
                    self::date($autosave->ID, strtotime("$post->post_modified_gmt UTC"));
                }
            } else {
                self::keepNewer($autosave->ID, $post);
            }
        }
    }

    /** The editors delete an autosave that is not newer than its post, and even saving meta boxes makes the post newer. */
    private static function keepNewer(int $revisionId, \WP_Post $post): void
    {
        self::date($revisionId, max(time(), strtotime("$post->post_modified_gmt UTC") + 1));
    }

    private static function date(int $revisionId, int $time): void
    {
        global $wpdb;
        $gmt = gmdate('Y-m-d H:i:s', $time);
        $wpdb->update($wpdb->posts, ['post_modified_gmt' => $gmt, 'post_modified' => get_date_from_gmt($gmt)], ['ID' => $revisionId]);
        clean_post_cache($revisionId);
    }

    /** Not wp_get_post_autosave(), which takes user 0, as in cron, to mean anyone. */
    private static function autosave(int $postId, int $user): ?\WP_Post
    {
        global $wpdb;
        $id = $wpdb->get_var($wpdb->prepare(
            "SELECT ID FROM $wpdb->posts WHERE post_parent = %d AND post_type = 'revision' AND post_name = %s AND post_author = %d ORDER BY ID DESC",
            $postId,
            "$postId-autosave-v1",
            $user
        ));
        return $id ? get_post((int) $id) : null;
    }

    /** A plugin can also save a post during the request of a visitor, who could never open the editor. */
    private static function writer(int $postId): int
    {
        return current_user_can('edit_post', $postId) ? get_current_user_id() : self::NOBODY;
    }

    private static function holders(int $postId): array
    {
        return array_map('intval', get_post_meta($postId, self::META));
    }
}
