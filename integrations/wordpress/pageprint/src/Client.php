<?php

namespace Pageprint;

/** The service's HTTP API. A request that fails throws ServiceError. */
final class Client
{
    private const REST_SECONDS = 30;

    /** By address, the last time that it gave no answer: a bulk edit must wait for one time-out, not for one a post. */
    private static array $silences = [];

    private int $timeout;

    public function __construct(?int $timeout = null)
    {
        $this->timeout = $timeout ?? Settings::timeout();
    }

    public function prepublish(array $page, array $sisters): array
    {
        try {
            return $this->judgement('prepublish', $page, $sisters);
        } catch (ServiceError $error) {
            if ($error->problem !== 'collection_not_found') {
                throw $error;
            }
            $this->createCollection();
            return $this->judgement('prepublish', $page, $sisters);
        }
    }

    /** Stores a page, and judges it as of the time at which it went out. */
    public function publish(array $page, array $sisters, float $since): array
    {
        $instant = date_create_from_format('U.u', sprintf('%.6F', $since))->format('Y-m-d\TH:i:s.v\Z');
        return $this->judgement('publish', $page, $sisters, "&since=$instant");
    }

    /** @return string[] Why a page was refused, by its index in $pages. */
    public function store(array $pages): array
    {
        $lines = implode("\n", array_map('wp_json_encode', $pages));
        $answer = $this->send('POST', self::collection() . '/pages/batch', $lines, 'application/x-ndjson');
        self::expect(isset($answer['stored']) && is_array($answer['errors'] ?? null));
        $refusals = [];
        foreach ($answer['errors'] as $error) {
            $refusals[$error['line'] - 1] = (string) $error['detail'];
        }
        return $refusals;
    }

    public function delete(string $id, string $url): void
    {
        try {
            $this->send('DELETE', self::collection() . '/pages/' . rawurlencode($id) . ($url === '' ? '' : '?url=' . rawurlencode($url)));
        } catch (ServiceError $error) {
            if (!in_array($error->problem, ['page_not_found', 'collection_not_found'], true)) {
                throw $error;
            }
        }
    }

    /** @return array The ids in one part of the collection's list, and the next part's cursor or null. */
    public function pageIds(string $cursor): array
    {
        try {
            $answer = $this->send('GET', self::collection() . '/pages?limit=1000' . ($cursor === '' ? '' : '&cursor=' . rawurlencode($cursor)));
        } catch (ServiceError $error) {
            if ($error->problem !== 'collection_not_found') {
                throw $error;
            }
            return [[], null];
        }
        self::expect(is_array($answer['items'] ?? null) && is_string($answer['next'] ?? ''));
        return [array_filter(array_column($answer['items'], 'id'), 'is_string'), $answer['next'] ?? null];
    }

    /** @return string[] The key's role, by collection or "*". */
    public function access(): array
    {
        $answer = $this->send('GET', '/v1/key');
        self::expect(is_array($answer['access'] ?? null));
        return $answer['access'];
    }

    public function isUp(): bool
    {
        try {
            $this->access();
            return true;
        } catch (ServiceError $error) {
            return false;
        }
    }

    private function judgement(string $call, array $page, array $sisters, string $more = ''): array
    {
        $query = '?limit=10&idPrefixes=' . rawurlencode(Page::idPrefix()) . '&also=' . rawurlencode(implode(',', $sisters)) . $more;
        $answer = $this->send('POST', self::collection() . "/$call$query", wp_json_encode($page));
        self::expect(in_array($answer['decision'] ?? null, ['allow', 'warn', 'block'], true));
        self::expect(is_string($answer['message'] ?? null) && is_array($answer['sources'] ?? null));
        return $answer;
    }

    /** Changes nothing in a collection that exists. */
    private function createCollection(): void
    {
        $this->send('PUT', self::collection(), '{}');
    }

    private static function collection(): string
    {
        return '/v1/collections/' . rawurlencode(Settings::collection());
    }

    private function send(string $method, string $path, ?string $body = null, string $type = 'application/json'): array
    {
        $base = Settings::url();
        [$until, $silence] = self::$silences[$base] ?? [0, null];
        if (time() < $until) {
            throw $silence;
        }
        $response = wp_remote_request($base . $path, [
            'method' => $method,
            'body' => $body,
            'timeout' => $this->timeout,
            // A redirect would carry the key to another address.
            'redirection' => 0,
            'user-agent' => 'pageprint-wordpress/' . VERSION,
            'headers' => array_filter([
                'Authorization' => Settings::key() === '' ? null : 'Bearer ' . Settings::key(),
                'Content-Type' => $body === null ? null : $type,
            ]),
        ]);
        if (is_wp_error($response)) {
            $silence = $this->silence($response->get_error_message());
            self::$silences[$base] = [time() + self::REST_SECONDS, $silence];
            throw $silence;
        }
        $status = (int) wp_remote_retrieve_response_code($response);
        $answer = $status === 204 ? [] : json_decode(wp_remote_retrieve_body($response), true);
        if ($status >= 300) {
            throw self::refusal($status, is_array($answer) ? $answer : [], (int) wp_remote_retrieve_header($response, 'retry-after'));
        }
        self::expect(is_array($answer));
        return $answer;
    }

    /** Editors read the message, so the network's own words are kept apart from it. */
    private function silence(string $cause): ServiceError
    {
        $error = new ServiceError(stripos($cause, 'timed out') === false
            ? __('The service did not answer.', 'pageprint')
            /* translators: %d: a number of seconds. */
            : sprintf(_n('The service did not answer within %d second.', 'The service did not answer within %d seconds.', $this->timeout, 'pageprint'), $this->timeout));
        $error->cause = preg_replace('/^cURL error \d+: /', '', $cause);
        return $error;
    }

    private static function refusal(int $status, array $problem, int $retryAfter): ServiceError
    {
        $text = static fn (string $name): string => is_string($problem[$name] ?? null) ? $problem[$name] : '';
        $message = $status === 401
            ? (Settings::key() === '' ? __('The service needs an API key.', 'pageprint') : __('The service refused the key.', 'pageprint'))
            /* translators: 1: an HTTP status, 2: the service's explanation. */
            : trim(sprintf(__('The service answered with status %1$d. %2$s', 'pageprint'), $status, $text('detail')));
        return new ServiceError($message, $status, $text('code'), $retryAfter);
    }

    private static function expect(bool $isUnderstood): void
    {
        if (!$isUnderstood) {
            throw new ServiceError(__('The answer was not that of a pageprint service.', 'pageprint'));
        }
    }
}
