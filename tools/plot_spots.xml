<tool id="recombtools_plot_spots" name="Plot spots" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of meiotic recombination as a map and a report</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_0337</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        plot-spots '$spots'
        --genome $genome_path($genome)
        $optional('--track', $track)
        $optional('--genes', $genes)
        $optional('--hotspots', $hotspots)
        $optional('--region', $region)
        $optional('--title', $more.title)
        $optional('--aliases', $more.aliases)
        #if $model.source != 'none'
            --model $model_name($model)
        #end if
        #for $name in $formats.value
            --$name '$getVar($name)'
        #end for
    ]]></command>
    <inputs>
        <param name="spots" type="data" format="bed" label="Predicted spots" help="The spots from Scan a genome."/>
        <expand macro="genome" label="The genome that was scanned"/>
        <param argument="--track" type="data" format="bigwig,bedgraph" optional="true" label="Strength or probability track" help="From the same scan."/>
        <param argument="--genes" type="data" format="gff3,bed" optional="true" label="Genes" help="Drawn in a zoom, and listed beside each spot in the report."/>
        <param argument="--hotspots" type="data" format="bed,encodepeak" optional="true" label="Measured hotspots, to compare"/>
        <param argument="--region" type="text" optional="true" label="Zoom on a region" help="As in chrI:60000-80000. Empty draws the whole genome.">
            <expand macro="plain_text"/>
        </param>
        <param name="formats" type="select" multiple="true" optional="false" label="Outputs" help="Galaxy shows the report as source text unless its admin allows it. Download it to read it.">
            <option value="png" selected="true">Picture (PNG)</option>
            <option value="pdf">Picture (PDF)</option>
            <option value="html">Report (HTML)</option>
        </param>
        <conditional name="model">
            <param name="source" type="select" label="Model to credit in the report">
                <option value="none" selected="true">None</option>
                <option value="history">My own, from Train a model</option>
                <expand macro="option_yeast"/>
                <expand macro="options_papers"/>
            </param>
            <when value="none"/>
            <when value="history">
                <expand macro="model_file"/>
            </when>
            <when value="yeast"/>
            <when value="rf-dymhc"/>
            <when value="pstnp-svm"/>
        </conditional>
        <section name="more" title="More options" expanded="false">
            <param argument="--title" type="text" optional="true" label="Title">
                <expand macro="plain_text"/>
            </param>
            <expand macro="aliases"/>
        </section>
    </inputs>
    <outputs>
        <data name="png" format="png" label="${tool.name} on ${on_string}: picture">
            <filter>'png' in formats</filter>
        </data>
        <data name="pdf" format="pdf" label="${tool.name} on ${on_string}: PDF">
            <filter>'pdf' in formats</filter>
        </data>
        <data name="html" format="html" label="${tool.name} on ${on_string}: report">
            <filter>'html' in formats</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="spots" value="spots.bed" ftype="bed"/>
            <conditional name="genome">
                <param name="source" value="built_in"/>
                <param name="entry" value="yeast_chrI"/>
            </conditional>
            <param name="genes" value="chrI_genes.gff3" ftype="gff3"/>
            <param name="region" value="chrI:60000-80000"/>
            <param name="formats" value="png,pdf,html"/>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <output name="png">
                <assert_contents>
                    <has_image_width width="1440"/>
                </assert_contents>
            </output>
            <output name="pdf">
                <assert_contents>
                    <has_size min="5000"/>
                </assert_contents>
            </output>
            <output name="html">
                <assert_contents>
                    <has_text text="CDC19"/>
                    <has_text text="average precision"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Draws the result of **Scan a genome**: the whole genome, or one region with its genes. Hotspots are red-orange and
coldspots blue, in shades that colour-blind readers can tell apart.

The report is one file that works offline. It has the map, a sortable table of the strongest spots with their nearest
genes and, for up to 20 kb, the sequence marked in colour.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
