<?php

namespace Pageprint;

/** A post as the service takes it. */
final class Page
{
    public static function idPrefix(): string
    {
        return 'wp-' . Settings::siteId() . '-';
    }

    public static function id(int $postId): string
    {
        return self::idPrefix() . $postId;
    }

    /** The post that a page's id stands for, or null if the page is not this site's. */
    public static function postId(string $id): ?int
    {
        $postId = (int) substr((string) strrchr($id, '-'), 1);
        return $postId > 0 && self::id($postId) === $id ? $postId : null;
    }

    /** Whether anyone may read it. No other text is stored, since a check would reveal it to other authors. */
    public static function isPublic(?\WP_Post $post): bool
    {
        return $post && $post->post_status === 'publish' && $post->post_password === '';
    }

    public static function belongsInIndex(?\WP_Post $post): bool
    {
        return self::isPublic($post) && Settings::covers($post->post_type);
    }

    public static function of(\WP_Post $post): array
    {
        $title = html_entity_decode(wp_strip_all_tags($post->post_title), ENT_QUOTES | ENT_HTML5, 'UTF-8');
        $date = $post->post_date_gmt;
        $page = [
            'id' => self::id($post->ID),
            'url' => Addresses::of($post),
            'previousUrls' => Addresses::earlier($post),
            'title' => mb_substr($title, 0, 1000),
            'html' => Content::html($post->post_content),
            'publishedAt' => (int) $date > 0 ? str_replace(' ', 'T', $date) . 'Z' : null,
        ] + array_filter(['translations' => Translations::of($post)]);
        /** Lets a site add text that it keeps in custom fields, or state `lang`. */
        return apply_filters('pageprint_page', $page, $post);
    }
}
