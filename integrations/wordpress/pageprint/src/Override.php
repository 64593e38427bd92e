<?php

namespace Pageprint;

/** Publishing in spite of a refusal. */
final class Override
{
    public const CAPABILITY = 'pageprint_override';
    public const FIELD = 'pageprint_override';

    private const META = '_pageprint_accepted';

    /** The id of the post that a REST request asked it for; 0 for a new one. */
    private static ?int $requested = null;

    public static function register(): void
    {
        // Derived, not stored in roles, so that it needs no set-up on each site of a network. A role can still grant or deny it.
        add_filter('user_has_cap', static function (array $capabilities): array {
            return $capabilities + [self::CAPABILITY => !empty($capabilities['edit_others_posts'])];
        });
    }

    public static function request(?int $postId): void
    {
        self::$requested = $postId;
    }

    public static function nonceAction(int $postId): string
    {
        return "pageprint-override-$postId";
    }

    public static function applies(\WP_Post $draft): bool
    {
        return self::isRequested($draft->ID) || get_post_meta($draft->ID, self::META, true) === md5($draft->post_content);
    }

    public static function isRequested(int $postId): bool
    {
        $nonce = $_POST[self::FIELD] ?? null;
        $isAsked = self::$requested === $postId || (is_string($nonce) && wp_verify_nonce($nonce, self::nonceAction($postId)));
        return $isAsked && current_user_can(self::CAPABILITY);
    }

    /** A scheduled post is checked again when no one is there to ask. Any other text needs a new override. */
    public static function accept(\WP_Post $post): void
    {
        update_post_meta($post->ID, self::META, md5($post->post_content));
    }
}
