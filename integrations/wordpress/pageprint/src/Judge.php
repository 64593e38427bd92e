<?php

namespace Pageprint;

/** Asks the service about a post, and applies the site's own rules: overrides, and what to do without an answer. */
final class Judge
{
    private const MOST_REWORDED = 3;

    /** Never throws: whatever goes wrong here must not stop the save. */
    public static function judge(\WP_Post $draft): Report
    {
        try {
            // Of two copies published in one bulk edit or cron run, the second has to meet the first.
            Sync::sendOwnChanges();
            $report = self::ask($draft, new Client());
            Outage::end();
            // What went out during an outage may be the original.
            if (!$report->refuses() && Sync::sendBacklog()) {
                $report = self::ask($draft, new Client());
            }
        } catch (\Throwable $error) {
            Outage::note($error);
            // Scheduling need not wait for the service, since the post is checked again before it goes out.
            $isHeld = Settings::holdsWhenDown() && $draft->post_status !== 'future';
            $report = new Report($isHeld ? 'held' : 'unchecked', Outage::describe($error));
        }
        if ($report->refuses() && Override::applies($draft)) {
            $report->outcome = $report->outcome === 'held' ? 'unchecked' : 'overridden';
        }
        $report->status = $draft->post_status;
        return $report;
    }

    /**
     * Stores a post of the backlog, and judges it as it does so: it went out unchecked, or a copy may have gone out
     * since its check. It is online by now, so the most that it gets is a warning.
     */
    public static function storeAndJudge(\WP_Post $post, float $since, Client $client): void
    {
        if ((Report::of($post->ID)->outcome ?? '') === 'unchecked') {
            // For its sources to be brought up to date, as they are by any check.
            self::ask($post, $client);
        }
        $page = Page::of($post);
        $report = self::withSisters(static fn (array $sisters): array => $client->publish($page, $sisters, $since));
        $report->outcome = $report->refuses() ? 'warned' : $report->outcome;
        // Another request may have stored it too, and told its author.
        wp_cache_delete($post->ID, 'post_meta');
        $earlier = Report::of($post->ID);
        $told = $earlier && !$earlier->refuses() ? array_column($earlier->sources, 'url') : [];
        $isNews = $report->outcome === 'warned' && array_diff(array_column($report->sources, 'url'), $told);
        if ($isNews || ($earlier && $earlier->outcome === 'unchecked')) {
            $report->save($post->ID);
        }
        if ($isNews) {
            /* translators: %s: a post's title. */
            Mail::toAuthor($post, __('Your published post has much in common with another page: %s', 'pageprint'), $report);
        }
    }

    private static function ask(\WP_Post $draft, Client $client): Report
    {
        $page = Page::of($draft);
        return self::withSisters(
            static fn (array $sisters): array => StaleSources::askWithout($draft->ID, static fn (): array => $client->prepublish($page, $sisters), $client)
        );
    }

    /** @param callable(array): array $against Gives the service's judgement against these sister collections too. */
    private static function withSisters(callable $against): Report
    {
        try {
            return self::report($against(Settings::sisters()));
        } catch (ServiceError $error) {
            if (!Settings::sisters() || !in_array($error->problem, ['collection_not_found', 'forbidden'], true)) {
                throw $error;
            }
        }
        // One misspelt sister must not switch off the check of the site's own posts.
        $report = self::report($against([]));
        /* translators: %s: the reason. */
        $note = sprintf(__('The sister collections were not checked. %s', 'pageprint'), $error->getMessage());
        return $report->outcome === 'allowed'
            ? new Report('warned', $note)
            : new Report($report->outcome, "$report->message $note", $report->sources, $report->reworded);
    }

    private static function report(array $answer): Report
    {
        $sources = array_map(static fn (array $source): array => [
            'url' => esc_url_raw((string) $source['url'], ['http', 'https']),
            'title' => (string) ($source['title'] ?: $source['url'] ?: $source['id']),
            'collection' => (string) $source['collection'],
            'share' => (float) $source['share'],
        ], $answer['sources']);
        $outcome = ['allow' => 'allowed', 'warn' => 'warned', 'block' => 'blocked'][$answer['decision']];
        return new Report($outcome, $answer['message'], $sources, self::reworded($answer));
    }

    /** Of the sources alone: `rewrites` also has pages that do not count, such as a later rewrite of this post. */
    private static function reworded(array $answer): array
    {
        $sources = array_column($answer['sources'], 'id');
        $rewrites = array_filter($answer['rewrites'] ?? [], static fn (array $rewrite): bool => in_array($rewrite['id'], $sources, true));
        $pairs = array_filter(array_merge(...array_column($rewrites, 'passages')), static fn (array $pair): bool => isset($pair['matchExcerpt']));
        return array_map(
            /* translators: 1: a sentence of the post, 2: the sentence of another page that says the same. */
            static fn (array $pair): string => sprintf(__('“%1$s” says the same as “%2$s”', 'pageprint'), $pair['excerpt'], $pair['matchExcerpt']),
            array_slice($pairs, 0, self::MOST_REWORDED)
        );
    }
}
