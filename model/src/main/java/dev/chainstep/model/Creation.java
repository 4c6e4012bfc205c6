package dev.chainstep.model;

/** An operation whose result, if it is accepted, is what {@link #creates()} stands for from then on. */
public interface Creation extends Operation {
    Ref creates();
}
