<?php

namespace Pageprint;

/** The REST API's side, which the block editor uses too: the `pageprint` field, the override, and refusing an edit. */
final class Rest
{
    public static function register(): void
    {
        add_action('rest_api_init', static function (): void {
            foreach (array_filter(Settings::postTypes(), [Settings::class, 'covers']) as $type) {
                add_filter("rest_pre_insert_$type", [self::class, 'beforeWrite'], PHP_INT_MAX, 2);
                // A batch holds many requests, and an override is for one of them.
                add_action("rest_insert_$type", static fn () => Override::request(null));
                register_rest_field($type, 'pageprint', [
                    'get_callback' => [self::class, 'field'],
                    'schema' => [
                        'description' => __('The outcome of the last duplicate check, or null if there is nothing to report.', 'pageprint'),
                        'type' => ['object', 'null'],
                        'context' => ['edit'],
                        'readonly' => true,
                    ],
                ]);
            }
        });
    }

    public static function field(array $post): ?array
    {
        // `_fields` can leave the id out. The controller has set the global post.
        $id = (int) ($post['id'] ?? get_the_ID());
        $report = current_user_can('edit_post', $id) ? Report::of($id) : null;
        return $report ? $report->toArray() : null;
    }

    /**
     * Refuses the edit of a published post before anything is written. Answering with the old text instead would make
     * the block editor say "updated" and drop the new text.
     *
     * @param \stdClass|\WP_Error $changes Not slashed.
     * @return \stdClass|\WP_Error
     */
    public static function beforeWrite($changes, \WP_REST_Request $request)
    {
        Override::request(null);
        // Autosaves pass through the same filter.
        if (is_wp_error($changes) || preg_match('~/autosaves/?$~i', $request->get_route())) {
            return $changes;
        }
        $id = (int) ($changes->ID ?? 0);
        Translations::noteRequest($id, $request);
        if (rest_sanitize_boolean($request[Override::FIELD] ?? false)) {
            if (!current_user_can(Override::CAPABILITY)) {
                return new \WP_Error('pageprint_cannot_override', __('You are not allowed to override the duplicate check.', 'pageprint'), ['status' => 403]);
            }
            Override::request($id);
        }
        $before = $id ? get_post($id) : null;
        if (!$before || $before->post_status !== 'publish') {
            return $changes;
        }
        $draft = new \WP_Post((object) (array_filter((array) $changes, 'is_scalar') + get_object_vars($before)));
        if (!Gate::mustCheck($draft, $before)) {
            return $changes;
        }

        $report = Judge::judge($draft);
        $report->isEdit = true;
        if (!$report->refuses()) {
            Gate::clear($draft, $report);
            return $changes;
        }
        // The route's own fields: the terms, the featured image, the meta data with the footnotes, and so on.
        $fields = array_intersect_key($request->get_params(), $request->get_attributes()['args'] ?? []);
        unset($fields['id'], $fields['context']);
        HeldEdit::keep($draft, $fields);
        $report->save($id);
        do_action('pageprint_checked', $id, $report->toArray());
        return new \WP_Error(
            "pageprint_$report->outcome",
            $report->headline() . ' ' . $report->message,
            ['status' => $report->outcome === 'held' ? 503 : 409, 'pageprint' => $report->toArray()]
        );
    }
}
