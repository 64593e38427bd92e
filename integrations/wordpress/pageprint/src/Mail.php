<?php

namespace Pageprint;

/** Mail about what happened while no one was looking. */
final class Mail
{
    /** @param string $subject With %s for the post's title. */
    public static function toAuthor(\WP_Post $post, string $subject, Report $report): void
    {
        $author = get_userdata((int) $post->post_author);
        $lines = [$report->headline(), $report->message, ...$report->reworded, ...array_column($report->sources, 'url'), admin_url("post.php?post=$post->ID&action=edit")];
        self::send($author ? $author->user_email : get_option('admin_email'), sprintf($subject, $post->post_title), $lines);
    }

    public static function send(string $to, string $subject, array $lines): void
    {
        wp_mail($to, wp_specialchars_decode($subject, ENT_QUOTES), implode("\n\n", array_filter($lines)), 'Content-Type: text/plain');
    }
}
