package com.google.common.base;

/** Stands for a class that differs between versions of Guava. */
public final class Utf8 {
    public static int onlyInThisVersion() {
        return 7;
    }
}
