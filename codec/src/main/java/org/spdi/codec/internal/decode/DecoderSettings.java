package org.spdi.codec.internal.decode;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.internal.dictionary.UserDictionary;

/** The immutable settings of a decode, as the public options document them. */
public record DecoderSettings(
    int threads,
    boolean allowPartial,
    long maxPixels,
    @Nullable UserDictionary dictionary,
    DecodeListener listener) {}
