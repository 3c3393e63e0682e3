package dev.holdpoint.api;

/** A bean for routes whose clients were written for another API, and can read errors only in its shape. */
public interface ErrorShape {

    boolean appliesTo(String path);

    /** The JSON body that stands for the problem. */
    Object of(Problem problem);
}
