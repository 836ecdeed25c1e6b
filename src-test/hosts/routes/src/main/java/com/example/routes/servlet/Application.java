package com.example.routes.servlet;

import com.example.routes.common.Site;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletRegistration;
import java.util.EnumSet;

/** Adds the pages and filters to any container. */
public record Application(boolean hasOwnLogin) implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    addTo(event.getServletContext());
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {}

  public void addTo(ServletContext context) {
    ServletRegistration.Dynamic pages = context.addServlet("pages", new PageServlet());
    pages.setAsyncSupported(true);
    Site.AREAS.forEach(area -> pages.addMapping("/" + area + "/*"));
    filter(context.addFilter("cors", new CorsFilter()), "/*");
    filter(context.addFilter("method", new MethodFilter()), "/open/*");
    if (hasOwnLogin) {
      filter(context.addFilter("login", new BasicFilter()), "/user/*");
    }
  }

  private static void filter(FilterRegistration.Dynamic filter, String pattern) {
    filter.setAsyncSupported(true);
    filter.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, pattern);
  }
}
