package dev.chainstep.model.boundary;

/** The first protocol version of each era. */
public final class Era {
    public static final int SHELLEY = 2;
    public static final int ALLEGRA = 3;
    public static final int MARY = 4;
    public static final int ALONZO = 5;
    public static final int BABBAGE = 7;
    public static final int CONWAY = 9;

    private Era() {}
}
