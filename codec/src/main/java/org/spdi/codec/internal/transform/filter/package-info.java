/**
 * The post-filters of the transform layer: deblocking, followed by a learned restoration filter.
 */
package org.spdi.codec.internal.transform.filter;
