package org.spdi.codec;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.SampleLayout;

/**
 * The information in an image's header.
 *
 * @param layout the samples that a read gives
 * @param mode how the colors are coded; {@link Mode#AUTO} is transform coding under an overlay
 * @param preview the samples of the preview at its own size, or null without one
 * @param dictionary the name of the user's dictionary that the image needs, or null
 * @param length the image's bytes, all told
 * @param followed whether another image of the same sequence starts straight after it
 */
public record ImageInfo(
    SampleLayout layout,
    Mode mode,
    @Nullable SampleLayout preview,
    @Nullable String dictionary,
    long length,
    boolean followed) {}
