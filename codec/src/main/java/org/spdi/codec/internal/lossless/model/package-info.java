/**
 * Prediction and context modeling of the lossless layer: adaptive linear prediction for
 * photographs, and pixel matching with context mixing for screen content. The encoder and the
 * decoder run the same code.
 */
package org.spdi.codec.internal.lossless.model;
