<?php

namespace Pageprint;

/** A post's own translations, which are no rewrites. Polylang and WPML link a new one only after it has been checked. */
final class Translations
{
    private const META = '_pageprint_begun';
    /** The service refuses a page with more. */
    private const MOST = 300;

    /** By post id, which is 0 for a new post: the fields of the REST request that writes it. */
    private static array $sent = [];

    public static function register(): void
    {
        // Only the address of "add a translation" names the original: the block editor's first save does not.
        add_action('wp_insert_post', static function ($postId, \WP_Post $post): void {
            $origin = array_map('intval', array_intersect_key($_GET, ['from_post' => 0, 'trid' => 0]));
            if ($origin && $post->post_status === 'auto-draft') {
                update_post_meta($postId, self::META, $origin);
            }
        }, 10, 2);
    }

    public static function noteRequest(int $postId, \WP_REST_Request $request): void
    {
        self::$sent[$postId] = $request->get_params();
    }

    /** @return string[] Their pages' ids, or addresses. */
    public static function of(\WP_Post $post): array
    {
        // One request can judge other posts than the one that its form is about.
        $form = in_array($post->ID, [0, (int) ($_POST['post_ID'] ?? 0)], true) ? $_POST : [];
        $fields = (self::$sent[$post->ID] ?? []) + $form + (get_post_meta($post->ID, self::META, true) ?: []);
        /** Lets a site name them for another plugin, by post id or by address. */
        $named = apply_filters('pageprint_translations', [...self::byPolylang($post, $fields), ...self::byWpml($post, $fields)], $post);
        $pages = array_map(static fn ($one): string => is_numeric($one) ? Page::id((int) $one) : $one, array_filter($named));
        return array_slice(array_diff(array_unique($pages), [Page::id($post->ID)]), 0, self::MOST);
    }

    private static function byPolylang(\WP_Post $post, array $fields): array
    {
        if (!function_exists('pll_get_post_translations')) {
            return [];
        }
        $chosen = array_values((array) ($fields['translations'] ?? $fields['post_tr_lang'] ?? []));
        $postIds = array_filter(array_map('intval', [$post->ID, $fields['from_post'] ?? 0, ...$chosen]));
        return array_values(array_merge($postIds, ...array_map('array_values', array_map('pll_get_post_translations', $postIds))));
    }

    private static function byWpml(\WP_Post $post, array $fields): array
    {
        $type = "post_$post->post_type";
        $group = (int) ($fields['icl_trid'] ?? 0) ?: apply_filters('wpml_element_trid', null, $post->ID, $type) ?: (int) ($fields['trid'] ?? 0);
        return $group ? array_column(apply_filters('wpml_get_element_translations', null, $group, $type) ?: [], 'element_id') : [];
    }
}
