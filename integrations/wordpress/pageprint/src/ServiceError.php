<?php

namespace Pageprint;

/** A request that failed. Its message is plain text for a user, and its code the HTTP status, or 0 without an answer. */
final class ServiceError extends \RuntimeException
{
    /** The service's stable code, if it was the service that answered. */
    public string $problem;
    public int $retryAfter;
    /** Why there was no answer, for an administrator's test of the connection. */
    public string $cause = '';

    public function __construct(string $message, int $status = 0, string $problem = '', int $retryAfter = 0)
    {
        parent::__construct($message, $status);
        $this->problem = $problem;
        $this->retryAfter = $retryAfter;
    }

    /** Whether the page itself was refused, so that sending it again is no use. */
    public function isAboutThePage(): bool
    {
        return $this->getCode() === 413 || in_array($this->problem, ['invalid_request', 'not_text'], true);
    }
}
