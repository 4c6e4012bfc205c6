package dev.chainstep.sut.internal.json;

import dev.chainstep.model.Ref;
import dev.chainstep.model.Value;

/** The forms of records in a trace, or in a request to a process. They differ only in what a {@link Ref} is. */
final class Dialect extends ClassValue<RecordForm> {
    static final Dialect TRACE = new Dialect(new Form(Dialect::readModelId, Value::from));
    static final Dialect REQUEST = new Dialect(new Form(
            value -> new Ref(0, value instanceof Value.Null ? null : value), ref -> Value.from(((Ref) ref).result())));

    private final Form ref;

    private Dialect(Form ref) {
        this.ref = ref;
    }

    Form ref() {
        return ref;
    }

    private static Ref readModelId(Value value) {
        return Forms.checkedId(new Ref(value.asLong()), value);
    }

    @Override
    protected RecordForm computeValue(Class<?> type) {
        return new RecordForm(type, this);
    }
}
