<?php

namespace Pageprint;

/**
 * The refused edits of a published post, in its meta data until they are discarded or published. Each has an `id`, its
 * `user`, the `time`, and `fields`, which are named as in the REST API.
 */
final class HeldEdit
{
    /** By their names in the REST API. */
    public const TEXTS = ['title' => 'post_title', 'content' => 'post_content', 'excerpt' => 'post_excerpt'];

    private const META = '_pageprint_edit';
    /** Version 0.1.0 kept only an autosave, and noted its user here. */
    private const OLD_META = '_pageprint_held';
    /** Holds an edit that none of the post's editors made, such as an importer's. Each of them is offered it. */
    private const NOBODY = 0;

    public static function register(): void
    {
        // Before a save can overwrite or outdate the autosave.
        add_action('pre_post_update', static fn ($postId) => self::adoptAutosaves(wp_is_post_revision($postId) ?: $postId));
        add_action('wp_after_insert_post', [self::class, 'afterUpdate'], 10, 4);
        add_action('admin_post_pageprint_discard', [self::class, 'discard']);
    }

    /** @param array $fields What else it changes. */
    public static function keep(\WP_Post $draft, array $fields): void
    {
        $user = self::writer($draft->ID);
        $fields = self::textsOf($draft) + $fields;
        $fields['meta'] = (array) ($fields['meta'] ?? []) + Footnotes::of($draft->ID);
        foreach (self::all($draft->ID) as $edit) {
            // An importer may send its text again every hour.
            if ($edit['user'] === $user && ($user === self::NOBODY || $edit['fields'] == $fields)) {
                self::remove($draft->ID, $edit);
            }
        }
        self::add($draft->ID, $user, time(), $fields);
        // Also as an autosave, which WordPress can compare with the published version.
        $revision = ['post_author' => $user] + _wp_post_revision_data($draft->to_array(), true);
        unset($revision['post_date'], $revision['post_date_gmt']);
        wp_insert_post(wp_slash(['ID' => self::autosave($draft->ID, $user)->ID ?? 0] + $revision));
    }

    /** Adds to the edit that was just kept. */
    public static function amend(int $postId, array $meta): void
    {
        $edit = self::all($postId)[0] ?? null;
        if ($edit) {
            self::remove($postId, $edit);
            self::add($postId, $edit['user'], $edit['time'], ['meta' => $meta + $edit['fields']['meta']] + $edit['fields']);
        }
    }

    /** Those to offer to the current user, the newest first: their own, and nobody's. */
    public static function of(int $postId): array
    {
        $users = current_user_can('edit_post', $postId) ? [get_current_user_id(), self::NOBODY] : [];
        $edits = array_filter(self::all($postId), static fn (array $edit): bool => in_array($edit['user'], $users, true));
        return array_map(static fn (array $edit): array => $edit + self::offer($postId, $edit), array_values($edits));
    }

    /** Whether the current user's autosave is only the copy of an edit that they are offered. */
    public static function isTheAutosave(int $postId): bool
    {
        $autosave = self::autosave($postId, get_current_user_id());
        return $autosave && in_array($autosave->post_content, array_column(array_column(self::of($postId), 'fields'), 'content'), true);
    }

    public static function anyOf(int $postId): bool
    {
        return (bool) self::all($postId);
    }

    /** Deletes one that the current user is offered, and returns to the editor. */
    public static function discard(): void
    {
        $postId = (int) ($_GET['post'] ?? 0);
        check_admin_referer("pageprint-discard-$postId");
        foreach (wp_list_filter(self::of($postId), ['id' => $_GET['edit'] ?? '']) as $edit) {
            self::remove($postId, $edit);
            $autosave = self::autosave($postId, $edit['user']);
            if ($autosave && $autosave->post_content === $edit['fields']['content']) {
                wp_delete_post_revision($autosave->ID);
            }
        }
        wp_safe_redirect(get_edit_post_link($postId, 'url') ?: admin_url());
        exit;
    }

    /** An edit ends once the post has all of its text. An importer's also ends with its next accepted text. */
    public static function afterUpdate($postId, \WP_Post $post, $isUpdate, ?\WP_Post $before): void
    {
        foreach ($before && Page::isPublic($post) ? self::all($post->ID) : [] as $edit) {
            $isPublished = !array_diff_assoc(self::textsOf($post), $edit['fields']) && Footnotes::areIn($post->ID, $edit['fields']['meta']);
            $isReplaced = $edit['user'] === self::NOBODY && self::writer($post->ID) === self::NOBODY && $post->post_content !== $before->post_content;
            if ($isPublished || $isReplaced) {
                self::remove($post->ID, $edit);
            }
        }
    }

    private static function offer(int $postId, array $edit): array
    {
        $query = ['action' => 'pageprint_discard', 'post' => $postId, 'edit' => $edit['id'], '_wpnonce' => wp_create_nonce("pageprint-discard-$postId")];
        $time = wp_date(get_option('date_format') . ' ' . get_option('time_format'), $edit['time']);
        return [
            /* translators: %s: a date and time. */
            'notice' => sprintf(__('This post has a refused edit from %s.', 'pageprint'), $time),
            'discardUrl' => add_query_arg($query, admin_url('admin-post.php')),
        ];
    }

    private static function all(int $postId): array
    {
        self::adoptAutosaves($postId);
        return array_reverse(get_post_meta($postId, self::META));
    }

    private static function add(int $postId, int $user, int $time, array $fields): void
    {
        add_post_meta($postId, self::META, wp_slash(['id' => wp_generate_uuid4()] + compact('user', 'time', 'fields')));
    }

    private static function remove(int $postId, array $edit): void
    {
        foreach (wp_list_filter(get_post_meta($postId, self::META), ['id' => $edit['id']]) as $stored) {
            delete_post_meta($postId, self::META, wp_slash($stored));
        }
    }

    private static function adoptAutosaves(int $postId): void
    {
        foreach (get_post_meta($postId, self::OLD_META) as $user) {
            $autosave = self::autosave($postId, (int) $user);
            if ($autosave) {
                $fields = self::textsOf($autosave) + ['meta' => Footnotes::of($autosave->ID) + Footnotes::of($postId)];
                self::add($postId, (int) $user, strtotime("$autosave->post_modified_gmt UTC"), $fields);
            }
            delete_post_meta($postId, self::OLD_META, $user);
        }
    }

    private static function textsOf(\WP_Post $post): array
    {
        return array_map(static fn (string $field): string => (string) $post->$field, self::TEXTS);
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
}
