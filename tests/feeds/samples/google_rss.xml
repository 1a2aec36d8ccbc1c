<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
  <channel>
    <title>Norde</title>
    <!-- winter -->
    <item>
      <g:id>00123</g:id>
      <g:title>Wool hat</g:title>
      <g:description><![CDATA[Warm, soft & café brown.]]></g:description>
      <g:link>https://shop.example/hat?a=1&amp;b=2</g:link>
      <g:price>19.90 EUR</g:price>
      <g:availability>in stock</g:availability>
      <g:product_type>Hats</g:product_type>
      <g:shipping><g:service>Next day</g:service></g:shipping>
    </item>
    <item>
      <g:id>00124</g:id>
      <title>Tin mug</title>
      <description>Holds 350 ml.</description>
      <g:color/>
    </item>
  </channel>
</rss>
