/**
 * The trained parameters of the transform layer, their serialization, and the arithmetic that
 * evaluates them.
 */
package org.spdi.codec.internal.transform.model;
