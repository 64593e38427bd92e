<?php

namespace Pageprint;

/** Asks the service about a post, and applies the site's own rules: overrides, and what to do without an answer. */
final class Judge
{
    /** Never throws: whatever goes wrong here must not stop the save. */
    public static function judge(\WP_Post $draft): Report
    {
        try {
            // Of two copies published in one bulk edit or cron run, the second has to meet the first.
            Sync::sendOwnChanges();
            $report = self::ask($draft, new Client());
            Outage::end();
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

    /** For a post that went out unchecked. It is online by now, so the most that it gets is a warning. */
    public static function judgeLate(\WP_Post $post, Client $client): void
    {
        $earlier = Report::of($post->ID);
        if ($earlier && $earlier->outcome === 'unchecked') {
            $report = self::ask($post, $client);
            $report->outcome = $report->refuses() ? 'warned' : $report->outcome;
            $report->save($post->ID);
        }
    }

    private static function ask(\WP_Post $draft, Client $client): Report
    {
        $page = Page::of($draft);
        $against = static fn (array $sisters): Report => self::report(
            StaleSources::askWithout($draft->ID, static fn (): array => $client->prepublish($page, $sisters), $client)
        );
        try {
            return $against(Settings::sisters());
        } catch (ServiceError $error) {
            if (!Settings::sisters() || !in_array($error->problem, ['collection_not_found', 'forbidden'], true)) {
                throw $error;
            }
        }
        // One misspelt sister must not switch off the check of the site's own posts.
        $report = $against([]);
        /* translators: %s: the reason. */
        $note = sprintf(__('The sister collections were not checked. %s', 'pageprint'), $error->getMessage());
        return $report->outcome === 'allowed'
            ? new Report('warned', $note)
            : new Report($report->outcome, "$report->message $note", $report->sources);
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
        return new Report($outcome, $answer['message'], $sources);
    }
}
