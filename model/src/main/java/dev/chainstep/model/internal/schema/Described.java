package dev.chainstep.model.internal.schema;

/** An operation or a config whose shape its class does not tell, such as a call of a contract's function. */
public interface Described {
    /** The same object for all values of one shape. */
    Schema.Product schema();
}
