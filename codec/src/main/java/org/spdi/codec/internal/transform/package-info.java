/**
 * The transform layer: block-based intra coding with learned predictors and transforms, which
 * docs/format/transform.md specifies. This package has its header and its decoder.
 */
package org.spdi.codec.internal.transform;
