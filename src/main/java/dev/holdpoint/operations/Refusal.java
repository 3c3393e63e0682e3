package dev.holdpoint.operations;

/** A start or a command cannot go on. The message is one line that names the cause and the remedy. */
class Refusal extends RuntimeException {

    Refusal(String message) {
        super(message);
    }
}
