package dev.chainstep.model;

/** A record of one component that is written as that component alone, such as an amount or a slot. */
public interface Scalar {}
