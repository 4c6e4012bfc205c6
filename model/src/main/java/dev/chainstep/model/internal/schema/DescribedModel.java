package dev.chainstep.model.internal.schema;

import java.util.List;

/** A model whose operations and config are {@link Described}. */
public interface DescribedModel {
    /** All its operations, those that are ordinary records too. */
    List<Schema.Product> operationSchemas();

    Schema.Product configSchema();
}
